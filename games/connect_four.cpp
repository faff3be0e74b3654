// Connect Four on `rows` by `columns` cells. X and O in turn drop a mark into a column that is not full,
// X first. Four or more of one mark across, down or on a diagonal wins; a full board without that is a
// draw. A move is a column's number, from 1.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "games/board_game.hpp"

namespace arbiter {
namespace {

constexpr int longest_solved_side = 7;
constexpr int most_solved_cells = 30;

// Bits go column after column from the bottom up, with a spare one on each so that no line wraps around.
class ColumnSolver final : public BoardSolver {
public:
    explicit ColumnSolver(const Board& shape) : BoardSolver(shape, std::min(shape.cell_count(), 21)) {
        for (int cell = 0; cell < shape.cell_count(); ++cell) {
            const Cells lowest = Cells{1} << (cell % shape.columns * (shape.rows + 1));
            bottom_ |= lowest;
            all_ |= bit_of_cell_.emplace_back(lowest << (shape.rows - 1 - cell / shape.columns));
        }
    }

private:
    Cells column(int index) const { return ((Cells{1} << board().rows) - 1) << (index * (board().rows + 1)); }
    Cells playable(Cells filled) const override { return (filled + bottom_) & all_; }

    Cells winning_cells(Cells side, Cells rival) const override {
        Cells cells = 0;
        for (const int step : {1, board().rows, board().rows + 1, board().rows + 2}) {
            const Cells two_before = (side << step) & (side << (2 * step));
            const Cells two_after = (side >> step) & (side >> (2 * step));
            cells |= two_before & ((side << (3 * step)) | (side >> step));
            cells |= two_after & ((side >> (3 * step)) | (side << step));
        }
        return cells & all_ & ~(side | rival);
    }

    bool reaches(Cells mine, Cells theirs, int score) override {
        const Cells filled = mine | theirs;
        const int empty = board().cell_count() - std::popcount(filled);
        Cells moves = playable(filled);
        if (empty == 0 || (moves & winning_cells(mine, theirs)) != 0) {
            return empty >= score;
        }
        const Cells threats = winning_cells(theirs, mine);
        if (const Cells forced = moves & threats) {
            moves = std::has_single_bit(forced) ? forced : 0;
        }
        moves &= ~(threats >> 1U);
        if (moves == 0) {
            return 1 - empty >= score;
        }
        if (score > std::max(0, empty - 2) || score <= -std::max(0, empty - 3)) {
            return score <= 0;
        }
        return cached(mine + filled + bottom_, score,
                      [&] { return some_move_reaches(mine, theirs, moves, score); });
    }

    // The moves that make the most threats come first, and of those the most central.
    bool some_move_reaches(Cells mine, Cells theirs, Cells moves, int score) {
        std::array<int, longest_solved_side> priority{};
        for (int index = 0; index < board().columns; ++index) {
            if (const Cells move = moves & column(index)) {
                const int threats = std::popcount(winning_cells(mine | move, theirs));
                priority[index] =
                    (threats + 1) * longest_solved_side - std::abs(2 * index + 1 - board().columns);
            }
        }
        for (;;) {
            const auto index = static_cast<int>(std::ranges::max_element(priority) - priority.begin());
            if (std::exchange(priority[index], 0) == 0) {
                return false;
            }
            if (!reaches(theirs, mine | (moves & column(index)), 1 - score)) {
                return true;
            }
        }
    }

    Cells bottom_ = 0;
    Cells all_ = 0;
};

}  // namespace

std::unique_ptr<Game> make_connect_four(RuleReader& rules) {
    Board board{.line = 4, .gravity = true};
    board.rows = static_cast<int>(rules.integer("rows", 6, 1, Board::longest_side));
    board.columns = static_cast<int>(rules.integer("columns", 7, 1, Board::longest_side));
    const bool solved =
        board.cell_count() <= most_solved_cells && std::max(board.rows, board.columns) <= longest_solved_side;
    return make_board_game(rules, board, solved ? make_solver<ColumnSolver> : nullptr);
}

}  // namespace arbiter
