#pragma once

#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

// Asks the player for its move in every position that it can meet, and works out its chance of winning,
// averaged over the seats of the job's games. It is given up where the answers disagree with the player's
// other games.
JobResult prove_chance(const ProofJob& job, SandboxMode sandbox);

}  // namespace arbiter
