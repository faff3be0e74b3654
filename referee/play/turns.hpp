#pragma once

#include "referee/protocol/record.hpp"

namespace arbiter {

// One move of a recorded game.
struct Turn {
    Position position;  // before it
    Move move;
};

// `moves` are as a record holds them. Throws InputError if one is not legal, as after a change of the rules.
std::vector<Turn> turns_of(const Game& game, const std::string& start, const std::string& moves);
std::string moves_text(const Game& game, const std::vector<Move>& moves);

}  // namespace arbiter
