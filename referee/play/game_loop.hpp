#pragma once

#include <functional>

#include "referee/play/player.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

struct Matchup {
    const Game& game;
    Player& player;
    Player& opponent;
    // Told of each legal move before it is made.
    std::function<void(Seat mover, const Position& position, Move move)> on_move;
};

struct Attempt {
    GameRecord record;
    // Where a side's only fault was to be late: the moves so far, the late one included.
    std::optional<std::string> moves_to_repeat;
};

// Plays one game, or its first `most_moves`, after which it is abandoned. Only faults are judged: a side
// without one passes. The opponent's conduct is always filled in.
Attempt play_game(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves = -1);

}  // namespace arbiter
