#pragma once

#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

// docs/reference/proofs.md gives the method.
JobResult prove(const Game& game, const ProofJob& job, SandboxMode sandbox);

}  // namespace arbiter
