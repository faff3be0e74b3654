#pragma once

// Deadlines. An extension covers every member of a team, and never shortens a deadline.

#include "harness/course/course.hpp"

namespace arbiter {

// The days by which these members were late at that time. It is 0 where there is no deadline. Throws
// InputError if only one of the two has a time zone.
int days_late_at(const Course& course, const std::vector<std::string>& members, Timestamp time);

// The last second at which they are on time, but for the grace period. The deadline must have a time zone.
std::optional<Timestamp> deadline_of(const Course& course, const std::vector<std::string>& members);

// "of 2 days", or nothing. A teammate's is named where the person has none.
std::string extension_words(const Course& course, const std::string& key,
                            const std::vector<std::string>& members);

// "2025-10-10 23:59 Europe/Sofia": in the deadline's zone, or else in UTC.
std::string course_time(const Course& course, const Timestamp& time);

// The last second of a date as staff type it, in the deadline's zone unless it names another. Empty if it is
// no date, and throws InputError if it could be two.
std::string end_of(const LatePolicy& policy, const std::string& date);

// In UTC.
Timestamp present_time();

}  // namespace arbiter
