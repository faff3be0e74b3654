#pragma once

// A zero needs evidence. A program that never made a legal move or gave a readable answer keeps its marks
// only if we ran all that was handed in, as its author meant.

#include <span>

#include "harness/grading/gradebook.hpp"

namespace arbiter {

// Takes one task's suites, and leaves those in doubt without a score. `signs` are of all that the program has
// played.
void review_doubtful(std::span<SuiteResult> suites, const Submission& submission, const Candidate& candidate,
                     const std::optional<Signs>& signs, const Placing& placing);

}  // namespace arbiter
