#pragma once

// Deadlines. An extension covers every member of a team, and never shortens a deadline.

#include <set>

#include "harness/course/course.hpp"

namespace arbiter {

// The days by which these members were late at that time. It is 0 where there is no deadline. Throws
// InputError if only one of the two has a time zone.
int days_late_at(const Course& course, const std::vector<std::string>& members, Timestamp time);

// The last second at which they are on time, but for the grace period. The deadline must have a time zone.
std::optional<Timestamp> deadline_of(const Course& course, const std::vector<std::string>& members);

// Their own deadline is later than the class's, and has not passed.
bool has_running_extension(const Course& course, const std::vector<std::string>& members, Timestamp time);
// The keys of the students who have one, or whose team does.
std::set<std::string> with_running_extension(const Course& course, Timestamp time);

enum class Access { unopened, open, closed };
// An assignment closes at its date or when it is published, but for running extensions.
Access access_of(const Course& course, const std::vector<std::string>& members, Timestamp time);

// "of 2 days", or nothing. A teammate's is named where the person has none.
std::string extension_words(const Course& course, const std::string& key,
                            const std::vector<std::string>& members);

// "2025-10-10 23:59 Europe/Sofia": in the course's zone or the deadline's, or else in UTC.
std::string course_time(const Course& course, const Timestamp& time);

// The last second of a date as staff type it, in the deadline's zone unless it names another. Empty if it is
// no date, and throws InputError if it could be two.
std::string end_of(const LatePolicy& policy, const std::string& date);

// In UTC.
Timestamp present_time();

}  // namespace arbiter
