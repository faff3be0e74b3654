#include "games/board_solver.hpp"

#include <algorithm>
#include <stdexcept>

namespace arbiter {

std::pair<BoardSolver::Cells, BoardSolver::Cells> BoardSolver::sides_of(const Position& position) const {
    Cells mine = 0;
    Cells theirs = 0;
    for (std::size_t cell = 0; cell < bit_of_cell_.size(); ++cell) {
        if (const char mark = position.text[cell]; mark != Board::empty) {
            (mark == Board::mark_to_move(position) ? mine : theirs) |= bit_of_cell_[cell];
        }
    }
    return {mine, theirs};
}

Move BoardSolver::first_of(Cells moves) const {
    return board_.move_to(
        static_cast<int>(std::ranges::find(bit_of_cell_, moves & -moves) - bit_of_cell_.begin()));
}

std::vector<BoardSolver::Cells> BoardSolver::ordered_moves(Cells mine, Cells theirs) const {
    std::vector<Cells> moves;
    for (Cells rest = playable(mine | theirs); rest != 0; rest &= rest - 1) {
        moves.push_back(rest & -rest);
    }
    return moves;
}

std::optional<Solution> BoardSolver::solve(const Position& position, std::int64_t& work) {
    const auto [mine, theirs] = sides_of(position);
    if (const Cells winning = playable(mine | theirs) & winning_cells(mine, theirs)) {
        return Solution{Value::win, first_of(winning)};
    }
    table_.clear();
    work_ = work;
    const std::vector<Cells> moves = ordered_moves(mine, theirs);
    std::optional<Solution> solution = Solution{Value::loss, first_of(moves.front())};
    try {
        for (int score = 1; score >= 0 && solution->value == Value::loss; --score) {
            for (auto move = moves.begin(); move != moves.end() && solution->value == Value::loss; ++move) {
                if (!reaches(theirs, mine | *move, 1 - score)) {
                    solution = Solution{static_cast<Value>(score), first_of(*move)};
                }
            }
        }
    } catch (const OutOfWork&) {
        solution.reset();
    }
    work = std::exchange(work_, INT64_MAX);
    return solution;
}

Value BoardSolver::value(const Position& position) {
    const auto [mine, theirs] = sides_of(position);
    return reaches(mine, theirs, 1) ? Value::win : reaches(mine, theirs, 0) ? Value::draw : Value::loss;
}

Move BoardSolver::best_move(const Position& position) {
    const auto [mine, theirs] = sides_of(position);
    Cells moves = playable(mine | theirs);
    if (const Cells winning = moves & winning_cells(mine, theirs)) {
        return first_of(winning);
    }
    const int sign = static_cast<int>(value(position));
    // Short wins are the cheapest to find, so they are tried first.
    int score = sign * board_.cell_count();
    while (sign > 0 && !reaches(mine, theirs, score)) {
        --score;
    }
    while (sign < 0 && reaches(mine, theirs, score + 1)) {
        ++score;
    }
    for (; moves != 0; moves &= moves - 1) {
        if (!reaches(theirs, mine | (moves & -moves), 1 - score)) {
            return first_of(moves);
        }
    }
    throw std::logic_error("no move keeps the value of " + position.text);
}

}  // namespace arbiter
