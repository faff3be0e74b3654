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
// `maker` is null where the board does not fit a solver. `solved` is false where some position would take
// more than a few seconds.
std::unique_ptr<Game> make_board_game(const RuleReader& rules, const Board& board, MakeSolver maker,
                                      bool solved);

}  // namespace arbiter
