#pragma once

#include "referee/protocol/job.hpp"

namespace arbiter {

struct HandGame {
    GameSpec game;
    std::optional<std::string> rules_program;  // a command line
    std::string first;                         // a command line, or ref:STRATEGY
    std::string second;
    std::optional<std::int64_t> n;
    std::optional<std::string> position;
    Limits limits;
    std::uint64_t seed = 0;
};

// Plays one game between the user's own commands, unconfined, and prints its transcript.
void play_by_hand(const HandGame& order);

}  // namespace arbiter
