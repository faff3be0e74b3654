#pragma once

#include "referee/protocol/job.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

struct HumanGame {
    GameSpec game;
    GameOrder order;      // its seat is the person's
    std::string name;     // the opponent's
    Contestant opponent;  // in each other seat
    Limits limits;
    SandboxMode sandbox = SandboxMode::none;
};

// Plays one game with a person at stdin and stdout. In a game of one, an opponent takes the seat, and is
// watched. The caller defers interrupts; throws Interrupted.
void play_against_human(const HumanGame& match);

}  // namespace arbiter
