#pragma once

#include "harness/config/config.hpp"
#include "harness/roster/student_index.hpp"

namespace arbiter {

// Reads staff's marks and comments for the manual tasks into the standings, which must hold every student
// in `student_index`. Throws InputError: "file:line: what is wrong".
void apply_marks(const Document& document, const std::vector<Task>& tasks, const StudentIndex& student_index,
                 Enrolment& enrolment);

}  // namespace arbiter
