#pragma once

// Dates and times as gradebooks, downloads and staff write them.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "common/fields.hpp"

namespace arbiter {

struct Timestamp {
    std::chrono::local_seconds clock;
    std::optional<std::chrono::minutes> offset;  // from UTC, where the text gave one
    std::chrono::seconds span{1};                // the precision of the text: a second, a minute or a day

    bool operator==(const Timestamp&) const = default;
    FIELDS(clock, offset)
};

// The year first ("2025-10-10 22:05:00 -07:00"), or the month in English ("Oct 10, 2025 1005 PM"). Forms like
// 01/02/2025 could mean two days, and are not read.
std::optional<Timestamp> parse_timestamp(std::string_view text);

// "2025-10-10 22:05:00", and " -07:00" where it is known.
std::string format_timestamp(const Timestamp& timestamp);

// The text as format_timestamp writes it, or empty if it is no timestamp.
std::string normalised_timestamp(std::string_view text);

// By UTC where both have an offset, and otherwise by their clocks.
std::chrono::seconds operator-(const Timestamp& later, const Timestamp& earlier);

}  // namespace arbiter
