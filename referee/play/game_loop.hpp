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

    // The next game gets new ones.
    void stop_processes() const {
        player.stop_process();
        opponent.stop_process();
    }
};

// A fault of ours or of the machine, with how far the game had come; see Breakdown.
struct BrokenGame : std::runtime_error {
    BrokenGame(const std::string& cause, std::string moves_so_far, int asked)
        : std::runtime_error(cause), moves(std::move(moves_so_far)), side(asked) {}
    std::string moves;
    int side;
};

inline std::string with_separator(const std::string& moves) {
    return moves.empty() ? moves : moves + move_separator;
}

struct Attempt {
    GameRecord record;
    // Where a side's only fault was to be late: the moves so far, the late one included.
    std::optional<std::string> moves_to_repeat;
};

// Plays one game, or its first `most_moves`, after which it is abandoned. Only faults are judged: a side
// without one passes. The opponent's conduct is always filled in. Throws BrokenGame.
Attempt play_game(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves = -1);

}  // namespace arbiter
