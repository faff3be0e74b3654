#pragma once

#include "referee/protocol/record.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {

// Runs a course's own tests once, and fills the record in. Its verdict is `unsupported` where they leave
// nothing to go by, and that is not plainly the student's fault.
void run_course_tests(Box& box, const CourseTests& tests, GameRecord& record);

// The record as if it had only the tests that students see before a release.
GameRecord with_visible_tests(GameRecord record);

}  // namespace arbiter
