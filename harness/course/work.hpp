#pragma once

// What the standings owe to the work itself: who shares it, and which work staff's decisions were for.

#include "harness/assignment/task.hpp"
#include "harness/course/standing.hpp"
#include "harness/intake/submission.hpp"

namespace arbiter {

using Submissions = std::map<std::string, Submission>;  // by id

// A team's members who are graded on the same source are one entrant, and share a mark. Others who have the
// same source are flagged.
void find_partners(const Submissions& submissions, Enrolment& enrolment);
void share_marks(Enrolment& enrolment);

// Ties each mark and override to the work as it is now, unless `before` has it tied already. If that was
// other work, it is outdated.
// `add_servers` adds what was decided on a server's pages, which knows its own work.
void tie_to_work(
    CourseStanding& standing, const CourseStanding& before, const Submission& submission,
    const std::vector<Task>& tasks, const std::function<void()>& add_servers = [] {});

// Of the files that the globs pick, or of all, whatever they are called.
std::string digest_of_files(const Submission& submission, const std::vector<std::string>& globs);

}  // namespace arbiter
