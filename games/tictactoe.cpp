// Tic-tac-toe on `rows` by `columns` cells. X and O mark an empty cell in turn, X first. `line` or more of
// one mark across, down or on a diagonal wins; a full board without that is a draw. A move is a cell's
// number, from 1 and row by row.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "games/board_game.hpp"

namespace arbiter {
namespace {

constexpr int most_solved_cells = 25;

class LineSolver final : public BoardSolver {
public:
    explicit LineSolver(const Board& shape) : BoardSolver(shape) {
        for (int cell = 0; cell < shape.cell_count(); ++cell) {
            bit_of_cell_.push_back(Cells{1} << cell);
        }
        for (const std::vector<int>& line : shape.lines()) {
            Cells& cells = lines_.emplace_back(0);
            for (const int cell : line) {
                cells |= bit_of_cell_[cell];
            }
        }
    }

private:
    using Weights = std::array<std::uint32_t, most_solved_cells>;

    // A summary of the lines in which one side can still win.
    struct OpenLines {
        Cells winning_cells = 0;
        int fewest_missing = most_solved_cells;
        std::uint64_t potential = 0;  // each line counts 2 to the power of the marks already in it
    };

    // Also adds each line's potential to the weights of its empty cells.
    OpenLines open_lines(Cells side, Cells rival, Weights& weights) const {
        OpenLines open;
        for (const Cells line : lines_) {
            if ((line & rival) != 0) {
                continue;
            }
            const Cells gaps = line & ~side;
            const int missing = std::popcount(gaps);
            const std::uint32_t weight = 1U << (board().line - missing);
            open.winning_cells |= missing == 1 ? gaps : 0;
            open.fewest_missing = std::min(open.fewest_missing, missing);
            open.potential += weight;
            for (Cells rest = gaps; rest != 0; rest &= rest - 1) {
                weights[std::countr_zero(rest)] += weight;
            }
        }
        return open;
    }

    Cells playable(Cells filled) const override { return ((Cells{1} << board().cell_count()) - 1) & ~filled; }

    Cells winning_cells(Cells side, Cells rival) const override {
        Weights unused{};
        return open_lines(side, rival, unused).winning_cells;
    }

    bool reaches(Cells mine, Cells theirs, int score) override {
        return cached(mine << most_solved_cells | theirs, score, [&] { return search(mine, theirs, score); });
    }

    bool search(Cells mine, Cells theirs, int score) {
        const int empty = board().cell_count() - std::popcount(mine | theirs);
        Weights weights{};
        const OpenLines my = open_lines(mine, theirs, weights);
        if (my.winning_cells != 0) {
            return empty >= score;
        }
        const OpenLines their = open_lines(theirs, mine, weights);
        if (std::popcount(their.winning_cells) > 1) {
            return 1 - empty >= score;
        }

        // Erdos and Selfridge: a blocker to move stops all lines if their potential is below a full line's.
        const std::uint64_t full_line = std::uint64_t{1} << board().line;
        const int upper = 2 * my.potential < full_line ? 0 : std::max(0, empty + 2 - 2 * my.fewest_missing);
        const int lower =
            their.potential < full_line ? 0 : -std::max(0, empty + 1 - 2 * their.fewest_missing);
        if (lower >= score || upper < score) {
            return lower >= score;
        }
        if (their.winning_cells != 0) {
            return !reaches(theirs, mine | their.winning_cells, 1 - score);
        }
        // Heaviest cell first. One with no weight is in no open line, so any other is at least as good.
        for (;;) {
            const auto cell = std::ranges::max_element(weights) - weights.begin();
            if (std::exchange(weights[cell], 0) == 0) {
                return false;
            }
            if (!reaches(theirs, mine | Cells{1} << cell, 1 - score)) {
                return true;
            }
        }
    }

    std::vector<Cells> lines_;
};

}  // namespace

std::unique_ptr<Game> make_tictactoe(RuleReader& rules) {
    Board board;
    board.rows = static_cast<int>(rules.integer("rows", 3, 1, Board::longest_side));
    board.columns = static_cast<int>(rules.integer("columns", 3, 1, Board::longest_side));
    board.line = static_cast<int>(rules.integer("line", 3, 1, std::max(board.rows, board.columns)));
    // A long strip is slow for its size: it is drawn, yet keeps too many lines open to be pruned.
    const bool solved =
        board.cell_count() <= (std::min(board.rows, board.columns) < 3 ? 20 : most_solved_cells);
    return make_board_game(rules, board, solved ? make_solver<LineSolver> : nullptr, solved);
}

}  // namespace arbiter
