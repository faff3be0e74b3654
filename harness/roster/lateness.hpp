#pragma once

// The late penalty.

#include "common/yaml_file.hpp"
#include "harness/intake/timestamp.hpp"
#include "harness/roster/standing.hpp"

namespace arbiter {

struct Deadline {
    Timestamp time;    // the last second that is on time
    std::string zone;  // empty if it has only an offset, or not even that
    const YamlNode* node = nullptr;
};

// A day lasts from a time of day to the same time on the next, even where the clocks change.
struct TimeLength {
    std::chrono::seconds by_calendar{};
    std::chrono::seconds exact{};
};

struct LatePolicy {
    const YamlNode* node = nullptr;
    std::string zone;  // of every date that has none
    std::optional<Deadline> due;
    TimeLength grace;
    double per_day = 0;  // these two in points
    double cap = 0;
    std::string reason;
};

// One student's exceptions to the late policy.
struct Allowance {
    TimeLength extension;
    std::optional<Deadline> due;
    std::optional<int> days_late;
};

// The rules of an adjustments file, for times that are still to come.
struct Deadlines {
    YamlNode root;  // which the rest points into
    LatePolicy policy;
    std::map<std::string, Allowance> allowances;

    // The times are as in CourseStanding. Throws InputError if the deadline has no time zone.
    bool is_late(const std::string& id, const std::string& submitted, const std::string& granted) const;
    // The last second of a date as staff type it, in the deadline's zone unless it names another. Empty if it
    // is no date, and throws InputError if it could be two.
    std::string end_of(const std::string& date) const;
};

// Throws InputError.
void apply_late_policy(const LatePolicy& policy, const std::map<std::string, Allowance>& allowances,
                       Enrolment& enrolment);

}  // namespace arbiter
