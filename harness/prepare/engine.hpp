#pragma once

#include "harness/config/config.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {

// Builds the task's engine, with the task's support beside it. The support must have been read.
void prepare_engine(Task& task, const Config& config, Preparation& preparation);

}  // namespace arbiter
