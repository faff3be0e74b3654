#pragma once

// Which hidden suites students may see. A release is stored with each suite's key, so it survives a
// regrade but does not cover games that were added later.

#include "harness/grading/gradebook.hpp"

namespace arbiter {

// Releases all hidden suites of the folder's record, or none, and returns how many there are.
std::int64_t set_released(const fs::path& folder, bool released);

bool is_withheld(const Gradebook& gradebook, const Task& task, const Suite& suite);

// The result as if the withheld suites did not exist.
StudentResult visible_part(const Gradebook& gradebook, StudentResult student);

}  // namespace arbiter
