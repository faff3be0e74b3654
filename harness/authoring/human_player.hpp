#pragma once

#include "referee/protocol/job.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

struct HumanGame {
    GameSpec game;
    GameOrder order;   // its seat is the person's
    std::string name;  // the opponent's
    Contestant opponent;
    Limits limits;
    SandboxMode sandbox = SandboxMode::none;
};

// Plays one game with a person at stdin and stdout. The caller defers interrupts; throws Interrupted.
void play_against_human(const HumanGame& match);

}  // namespace arbiter
