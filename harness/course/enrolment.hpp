#pragma once

// The two ways in which a course gets its people.

#include "harness/course/course.hpp"
#include "harness/intake/class_list.hpp"

namespace arbiter {

// A person for each hand-in and for each student on the roster who has none, with their id as their key. Each
// has an attempt for each of their uploads, after those of teams have been shared. `teams` is the config's.
// Adds to the list's notices. Throws InputError.
Course course_of_download(ClassList& list, const Documents& documents, const std::string& teams);

// Brings a server's people up to date with a roster. Who is no longer on
// it has left. Throws InputError where a row could be two people, or its groups might be no teams.
void enrol(Course& course, const Document& roster_file, const std::string& teams);

// For a server's student who has no attempt: why one of another's may be theirs, or else nothing.
std::string why_work_may_be_theirs(const Course& course, const Person& person);

}  // namespace arbiter
