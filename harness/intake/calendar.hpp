#pragma once

// Named time zones, and dates in other languages.

#include "harness/intake/timestamp.hpp"

namespace arbiter {

// "UTC", or a name such as "America/Los_Angeles". "CST" and the like stand for several zones.
bool is_time_zone(const std::string& name);

// The same moment by the zone's clock. A timestamp without an offset is taken to be by that clock already.
Timestamp in_zone(const Timestamp& timestamp, const std::string& zone);

struct TypedDate {
    Timestamp time;    // the last second of the minute or day that was named
    std::string zone;  // the name that followed it, if any
};

// A date as staff type it: also "10.10.2025 24:00", and with "AoE", "UTC-12" or a zone's name at its end.
// Nothing if it is no date. Throws InputError, with no place, if it could mean two moments.
std::optional<TypedDate> parse_typed_date(std::string_view text);

// As parse_timestamp, or a date and time as Moodle writes them in any language: "Freitag, 10. Oktober 2025,
// 14:14". The weekday must fit the date, which tells apart the languages that have one name for different
// months.
std::optional<Timestamp> parse_long_timestamp(std::string_view text);

}  // namespace arbiter
