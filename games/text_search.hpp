#pragma once

// Search in a game that has no compact state, through the texts of its positions.

#include <functional>

#include "games/search_state.hpp"

namespace arbiter {

// As `Game::solve`. One position takes `cost` from the work.
std::optional<Solution> solve_by_text(const Game& game, const Position& position, Goal goal,
                                      std::int64_t& work, std::int64_t cost);

using Evaluation = std::function<std::int64_t(const Position& position)>;

// The game must outlive the result.
std::unique_ptr<SearchState> text_state(const Game& game, const Position& position, Evaluation evaluation);

// For the side to move, in place of its lead in the score.
using Worth = std::function<double(const Position& position)>;

// A state that gives every legal move, in any game. Its margin is the `worth`, if there is one.
std::unique_ptr<SearchState> full_state(const Game& game, const Position& position,
                                        const Worth& worth = nullptr);

}  // namespace arbiter
