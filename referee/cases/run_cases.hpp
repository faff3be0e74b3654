#pragma once

#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

JobResult run_cases(const CaseJob& job, SandboxMode sandbox);

}  // namespace arbiter
