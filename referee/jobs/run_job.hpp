#pragma once

#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

// Our own faults come back in the result's `error`. The sandbox must have been entered.
JobResult run_job(const Job& job, SandboxMode sandbox);

// Runs each framed job on stdin and writes its framed result to stdout, until the input ends.
// With `core`, the referee and all that it starts stay on that core.
void serve(SandboxMode sandbox, std::optional<int> core);

BuildResult run_build(const BuildJob& job, SandboxMode sandbox);

}  // namespace arbiter
