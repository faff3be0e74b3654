#pragma once

// A game of two with no chance and no secrets, played at a table.

#include "referee/play/table.hpp"

namespace arbiter {

struct Matchup {
    const Game& game;
    Player& player;
    Player& opponent;
    // Told of each legal move, with the position before it.
    std::function<void(Seat mover, const Position& position, Move move)> on_move;

    Players players() const { return {&player, &opponent}; }
};

// A fault of ours or of the machine, with how far the game had come; see Breakdown.
struct BrokenGame : std::runtime_error {
    BrokenGame(const std::string& cause, std::string moves_so_far, int asked)
        : std::runtime_error(cause), moves(std::move(moves_so_far)), side(asked) {}
    std::string moves;
    int side;
};

struct Try {
    GameRecord record;
    // Where a side's only fault was to be late: the moves so far, the late one included.
    std::optional<std::string> moves_to_repeat;
};

// Sets `move` where the answer is a legal one.
Reading read_move(const Game& game, const Position& position, std::string_view answer, Move& move);

// How the player is asked, where that is not for a plain move.
struct Asking {
    std::string verb = "turn";
    std::string preface;  // a line that comes first, if any
    std::function<Reading(const Game&, const Position&, std::string_view answer, Move&)> read = read_move;
};

// Plays one game, or its first `most_moves`, after which it is abandoned. Only faults are judged: a side
// without one passes. The opponent's conduct is always filled in. Throws BrokenGame.
Try play_game(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves = -1,
              const Asking& asking = {});

}  // namespace arbiter
