#pragma once

// A student with no submission gets 0 only if nothing that was handed in may be theirs.

#include "harness/roster/matching.hpp"

namespace arbiter {

// For each row of the roster with no submission, why the student may have handed in after all, or else "".
std::map<std::size_t, std::string> absent_rows(const Roster& roster, const Matching& matching,
                                               const std::vector<Submission>& submissions,
                                               std::vector<std::string>& notices);

}  // namespace arbiter
