#pragma once

// Named time zones, and dates in other languages.

#include "harness/intake/timestamp.hpp"

namespace arbiter {

// "UTC", or a name such as "America/Los_Angeles". "CST" and the like stand for several zones.
bool is_time_zone(const std::string& name);

// The same moment by the zone's clock. A timestamp without an offset is taken to be by that clock already.
Timestamp in_zone(const Timestamp& timestamp, const std::string& zone);

// As parse_timestamp, or a date and time as Moodle writes them in any language: "Freitag, 10. Oktober 2025,
// 14:14". The weekday must fit the date, which tells apart the languages that have one name for different
// months.
std::optional<Timestamp> parse_long_timestamp(std::string_view text);

}  // namespace arbiter
