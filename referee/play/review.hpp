#pragma once

// Judges the moves of a game that was played without a fault.

#include "referee/protocol/record.hpp"

namespace arbiter {

// Turns a game without a fault into pass, excused or outplayed, and names the move that threw it away.
// `expected` stands in for what the start is worth.
void judge_result(const Game& game, GameRecord& record, std::optional<Value> expected = std::nullopt);

// Makes the player `outplayed` at its first move that gives up what the start was worth or, if `strict`,
// what any position was worth. Returns whether there is one. The game need not have ended.
bool blame_mistake(const Game& game, GameRecord& record, bool strict);

// For a game that fell short of `expected`. It walks back from the end as far as the solver reaches, to the
// move that gave up a better result. Failing that, it notes the move that a short search likes least.
void review(const Game& game, GameRecord& record);

// `where`, `did` and `better`, in the game's own words. A record keeps them, so that it reads without its
// game.
Parameters describe_mistake(const Game& game, const Position& position, Move move);

}  // namespace arbiter
