#pragma once

// One program outside a class: a student's own, or one that a record names.

#include "harness/compile/builder.hpp"
#include "harness/executor/executor.hpp"

namespace arbiter {

// Makes `class_folder` a class whose only entry is a copy of `program`, a file or a folder. A run's own
// folders inside it are left out. Throws InputError where it cannot be read or is far too large.
void make_class_of_one(const fs::path& program, const fs::path& class_folder);

// Retries as a run does. Throws Interrupted, and std::runtime_error for a judge error.
JobResult run_single_job(const Job& job, Executor& executor);

// The task's program, built into `cache`. Throws InputError, with the compiler's output, unless it can run.
Candidate build_single_program(const Config& config, const Submission& submission, const Task& task,
                               const fs::path& cache, Executor& executor);

}  // namespace arbiter
