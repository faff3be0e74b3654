#pragma once

#include "harness/roster/student_index.hpp"

namespace arbiter {

// Reads the late policy, extensions and overrides into the standings, which must hold every student in
// `student_index` and say when each handed in. Throws InputError: "file:line: what is wrong".
void apply_adjustments(const Document& document, double max_score, const StudentIndex& student_index,
                       Enrolment& enrolment);

}  // namespace arbiter
