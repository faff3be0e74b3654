// Connect Four on `rows` by `columns` cells. X and O in turn drop a mark into a column that is not full,
// X first. `line` or more of one mark across, down or on a diagonal wins; a full board without that is a
// draw. A move is a column's number, from 1.

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

#include "games/board_game.hpp"

namespace arbiter {
namespace {

constexpr int longest_solved_side = 7;
constexpr int most_cells_solved = 30;

// Bits go column after column from the bottom up, with a spare one on each so that no line wraps around.
// With `is_usual`, six rows and lines of four are constants, which makes the search much quicker.
template <bool is_usual>
class ColumnSolver final : public BoardSolver {
public:
    explicit ColumnSolver(const Board& shape) : BoardSolver(shape) {
        for (int cell = 0; cell < shape.cell_count(); ++cell) {
            const Cells lowest = Cells{1} << (cell % shape.columns * (shape.rows + 1));
            bottom_ |= lowest;
            all_ |= bit_of_cell_.emplace_back(lowest << (shape.rows - 1 - cell / shape.columns));
            upper_of_pairs_ |= cell / shape.columns % 2 == 0 ? bit_of_cell_.back() : 0;
        }
        for (const std::vector<int>& cells : shape.lines()) {
            for (const int cell : cells) {
                ++lines_through_[std::countr_zero(bit_of_cell_[cell])];
            }
        }
    }

private:
    struct Option {
        Cells move;
        Cells threats;  // the mover's, after it
        int priority;
    };
    using Options = std::array<Option, Board::longest_side>;

    int rows() const { return is_usual ? 6 : board().rows; }
    int line() const { return is_usual ? 4 : board().line; }
    Cells playable(Cells filled) const override { return (filled + bottom_) & all_; }
    Cells key_of(Cells mine, Cells theirs) const { return mine + (mine | theirs) + bottom_; }

    Cells gaps_along(Cells side, int step) const {
        if (line() == 4 && 3 * step < 64) {
            const Cells two_before = (side << step) & (side << (2 * step));
            const Cells two_after = (side >> step) & (side >> (2 * step));
            return (two_before & ((side << (3 * step)) | (side >> step))) |
                   (two_after & ((side >> (3 * step)) | (side << step)));
        }
        Cells with_marks_after = all_;
        Cells result = 0;
        std::array<Cells, Board::longest_side> before{
            all_};  // the cells that have this many marks just before them
        for (int marks = 1; marks < line(); ++marks) {
            before[marks] = (before[marks - 1] & side) << step;
        }
        for (int marks = 0; marks < line(); ++marks) {
            result |= with_marks_after & before[line() - 1 - marks];
            with_marks_after = (with_marks_after & side) >> step;
        }
        return result;
    }

    // Also those that are not empty.
    Cells completing(Cells side) const {
        return gaps_along(side, 1) | gaps_along(side, rows()) | gaps_along(side, rows() + 1) |
               gaps_along(side, rows() + 2);
    }

    Cells winning_cells(Cells side, Cells rival) const override {
        return completing(side) & all_ & ~(side | rival);
    }

    bool has_line(Cells side) const {
        const auto along = [&](int step) {
            Cells ends = side;
            for (int marks = 1; marks < line(); ++marks) {
                ends &= ends << step;
            }
            return ends;
        };
        return (along(1) | along(rows()) | along(rows() + 1) | along(rows() + 2)) != 0;
    }

    bool reaches(Cells mine, Cells theirs, int score) override {
        const int empty = board().cell_count() - std::popcount(mine | theirs);
        if (empty == 0 || (playable(mine | theirs) & winning_cells(mine, theirs)) != 0) {
            return empty >= score;
        }
        return search(mine, theirs, winning_cells(theirs, mine), empty, score);
    }

    // The mover cannot win at once.
    bool search(Cells mine, Cells theirs, Cells threats, int empty, int score) {
        const Cells open = playable(mine | theirs);
        Cells moves = open;
        if (const Cells forced = moves & threats) {
            moves = std::has_single_bit(forced) ? forced : 0;
        }
        moves &= ~(threats >> 1U);
        if (moves == 0) {
            return empty == 0 ? score <= 0 : 1 - empty >= score;
        }
        if (score > std::max(0, empty - 2) || score <= -std::max(0, empty - 3)) {
            return score <= 0;
        }
        if (score >= 0 && empty % 2 == 0 && is_held_below(mine, theirs, open, threats, score)) {
            return false;
        }
        return cached(key_of(mine, theirs), score, [&] {
            Options options;
            const int count = list_options(mine, theirs, moves, options);
            for (int place = 0; empty > 12 && place < count; ++place) {
                if (is_known_below(key_of(theirs, mine | options[place].move), 1 - score)) {
                    return true;
                }
            }
            return std::any_of(options.begin(), options.begin() + count, [&](const Option& option) {
                return !search(theirs, mine | option.move, option.threats, empty - 1, 1 - score);
            });
        });
    }

    // Allis's claimeven: with an even number of empty cells, the rival can answer each move just above it,
    // and so get the upper cell of every pair. Cells that are left without a pair answer each other.
    bool is_held_below(Cells mine, Cells theirs, Cells open, Cells threats, int score) const {
        const Cells claimed = theirs | (upper_of_pairs_ & ~(mine | open));
        // The game ends at a claimed cell that completes the rival's line, so nothing above it is played.
        const Cells ends = (threats & claimed) | (all_ + bottom_);
        const Cells below_ends = (ends - bottom_) & ~ends;
        return !has_line((below_ends & ~claimed) | mine) && (score > 0 || has_line(claimed));
    }

    // The moves that make the most threats come first, and of those the one in the most lines.
    int list_options(Cells mine, Cells theirs, Cells moves, Options& options) const {
        int count = 0;
        for (; moves != 0; moves &= moves - 1) {
            const Cells move = moves & -moves;
            prefetch(key_of(theirs, mine | move));
            const Cells threats = winning_cells(mine | move, theirs);
            const Option option{move, threats,
                                16 * std::popcount(threats) + lines_through_[std::countr_zero(move)]};
            int place = count++;
            for (; place > 0 && options[place - 1].priority < option.priority; --place) {
                options[place] = options[place - 1];
            }
            options[place] = option;
        }
        return count;
    }

    std::vector<Cells> ordered_moves(Cells mine, Cells theirs) const override {
        const Cells open = playable(mine | theirs);
        const Cells forced = open & winning_cells(theirs, mine);
        Options options;
        std::vector<Cells> moves(list_options(mine, theirs, forced != 0 ? forced : open, options));
        std::transform(options.begin(), options.begin() + std::ssize(moves), moves.begin(),
                       std::mem_fn(&Option::move));
        return moves;
    }

    Cells bottom_ = 0;
    Cells all_ = 0;
    Cells upper_of_pairs_ = 0;  // the top row, and every second one below it
    std::array<int, 64> lines_through_{};
};

}  // namespace

std::unique_ptr<Game> make_connect_four(RuleReader& rules) {
    Board board{.gravity = true};
    board.rows = static_cast<int>(rules.integer("rows", 6, 1, Board::longest_side));
    board.columns = static_cast<int>(rules.integer("columns", 7, 1, Board::longest_side));
    board.line = static_cast<int>(rules.integer("line", 4, 1, Board::longest_side));
    if (board.line == 4) {
        rules.omit("line");  // programs may rely on a `game` line without it
    }
    const bool solved = board.cell_count() <= most_cells_solved &&
                        std::max(board.rows, board.columns) <= longest_solved_side && board.line <= 4;
    const MakeSolver maker = board.rows == 6 && board.line == 4 ? make_solver<ColumnSolver<true>>
                                                                : make_solver<ColumnSolver<false>>;
    return make_board_game(rules, board, (board.rows + 1) * board.columns <= 64 ? maker : nullptr, solved);
}

}  // namespace arbiter
