#pragma once

#include "games/board_solver.hpp"
#include "games/rule_reader.hpp"

namespace arbiter {

using MakeSolver = std::unique_ptr<BoardSolver> (*)(const Board& board);

template <typename Solver>
std::unique_ptr<BoardSolver> make_solver(const Board& board) {
    return std::make_unique<Solver>(board);
}

// A game of marks in a row. A move is a cell's number, or with gravity a column's, from 1.
// `maker` is null where some position would take more than a few seconds to solve.
std::unique_ptr<Game> make_board_game(const RuleReader& rules, const Board& board, MakeSolver maker);

// No two are mirror images or rotations, and in none can a side force a win in two moves of its own.
std::vector<std::string> draw_openings(const Board& board, std::size_t count, int moves, std::uint64_t seed);

}  // namespace arbiter
