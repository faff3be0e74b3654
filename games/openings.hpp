#pragma once

#include <functional>

#include "games/game.hpp"

namespace arbiter {

struct OpeningRules {
    // Those that an opening may have; by default every legal one.
    std::function<std::vector<Move>(const Position& position)> moves;
    // The same text for positions that count as one; by default their own.
    std::function<std::string(const Position& position)> canonical;
    // Until an opening has this many moves, no side can be about to win.
    int safe_moves = 0;
};

// Random play from the game's start. In none can a side force a win in two moves of its own.
std::vector<Opening> draw_openings(const Game& game, const OpeningRules& rules, std::size_t count, int moves,
                                   std::uint64_t seed);

// The least of a board's mirror images and rotations, in which `images` is 1, 2 (left to right), 4 or 8.
std::string least_image(std::string_view cells, int columns, unsigned images);

}  // namespace arbiter
