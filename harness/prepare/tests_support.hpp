#pragma once

#include "harness/config/config.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {

// The `support` of a task with tests. What a folder holds goes to the top. Throws InputError.
Files read_tests_support(const Task& task, const Config& config, Preparation& preparation);

}  // namespace arbiter
