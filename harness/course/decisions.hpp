#pragma once

// What staff decided on the server's pages: marks, scores, and answers to requests for a regrade.

#include "harness/course/staff_files.hpp"

namespace arbiter {

// A mark or a score holds for the attempt that it was given for, and for any with the same files for its
// task. `work` is a hash of those, and `attempt` is null for a student who has none.
bool holds_for(const Act& act, const Attempt* attempt, const std::string& work);

// The share of an item's points that a mark gave. Nothing if the rubric had no such item then.
std::optional<double> share_of(const Act& mark, const RubricItem& item);

// By the rubric as it is now. It has no score if that has gained or lost an item that matters, and then its
// comment says which.
StaffMark mark_from(const Act& mark, const TaskBrief& task);

// Gives the standing those that hold for this submission, where the staff's files have none.
void add_decisions(const Course& course, const std::string& key, const Submission& submission,
                   const Briefs& tasks, CourseStanding& standing);

// The reasons for a student's extension, pick and scores.
std::string reasons_on_server(const Course& course, const std::string& key);

struct Regrade {
    const Act* request = nullptr;
    const Act* answer = nullptr;  // null while it waits
};

// Oldest first.
std::vector<Regrade> regrades_in(const Course& course);

}  // namespace arbiter
