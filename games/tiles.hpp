#pragma once

// The board of 2048, and a search over it.

#include <array>
#include <cstdint>
#include <string_view>

namespace arbiter {

// Row by row, each tile's power of two, or 0 for an empty cell.
using Tiles = std::array<std::uint8_t, 16>;

inline constexpr std::array<std::string_view, 4> directions{"up", "down", "left", "right"};

// Returns the sum of the tiles that merging made.
int slide(Tiles& tiles, int direction);
bool can_slide(Tiles tiles, int direction);

// The best direction when looking so many moves ahead, each followed by every new tile. One must be legal.
int expectimax_move(const Tiles& tiles, int depth);

}  // namespace arbiter
