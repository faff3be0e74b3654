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

// Turns a game without a fault into pass, excused or outplayed, and names the move that threw it away.
// `expected` stands in for what the start is worth.
void judge_result(const Game& game, GameRecord& record, std::optional<Value> expected = std::nullopt);

// Makes the player `outplayed` at its first move that gives up what the start was worth or, if `strict`,
// what any position was worth. Returns whether there is one. The game need not have ended.
bool blame_mistake(const Game& game, GameRecord& record, bool strict);

// `where`, `did` and `better`, in the game's own words. A record keeps them, so that it reads without its
// game.
Parameters describe_mistake(const Game& game, const Position& position, Move move);

}  // namespace arbiter
