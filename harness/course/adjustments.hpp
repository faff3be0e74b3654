#pragma once

// What an adjustments file says.

#include <map>

#include "harness/intake/submission.hpp"
#include "harness/intake/timestamp.hpp"

namespace arbiter {

struct Deadline {
    Timestamp time;     // the last second that is on time
    std::string zone;   // empty if it has only an offset, or not even that
    std::string place;  // "file:line"
};

// A day lasts from a time of day to the same time on the next, even where the clocks change.
struct TimeLength {
    std::chrono::seconds by_calendar{};
    std::chrono::seconds exact{};
};

struct LatePolicy {
    std::string place;
    std::string zone;  // of every date that has none
    std::optional<Deadline> due;
    TimeLength grace;
    double per_day = 0;  // these two in points
    double cap = 0;
    std::string reason;
};

// One student's entry.
struct Adjustment {
    TimeLength extension;
    std::optional<Deadline> due;
    std::string extension_words;  // for either: "of 2 days"
    std::optional<int> days_late;
    std::int64_t attempt = 0;  // the number of the one that is to count
    Picks picks;
    std::optional<double> score;
    std::map<std::string, double> task_scores;
    double bonus = 0;
    std::string reason;
};

struct Adjustments {
    std::optional<LatePolicy> late;
    std::map<std::string, Adjustment> students;  // by a person's key
};

}  // namespace arbiter
