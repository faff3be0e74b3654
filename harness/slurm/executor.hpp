#pragma once

#include "harness/executor/executor.hpp"

namespace arbiter {

// Each task of a job array is a worker that keeps taking jobs from a spool, because the next games depend on
// the results so far. Builds run on this machine, where the toolchains were probed.
std::unique_ptr<Executor> make_slurm_executor(const ExecutorOptions& options, SandboxMode sandbox);

// `arbiter --slurm-worker SPOOL SANDBOX`: one such task.
inline constexpr std::string_view worker_flag = "--slurm-worker";
void work_for_slurm(const std::string& spool, SandboxMode sandbox);

}  // namespace arbiter
