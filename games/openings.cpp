#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "games/board_game.hpp"
#include "games/line_counts.hpp"

namespace arbiter {
namespace {

// Openings keep to the middle of a large board, since a mark far from it wastes a move.
constexpr int widest_opening = 7;
constexpr std::size_t most_positions_listed = 200'000;

// The same text for all of a position's mirror images and rotations.
std::string canonical(const Board& board, const Position& position) {
    const unsigned images = board.gravity ? 2 : board.rows == board.columns ? 8 : 4;
    std::string least = position.text;
    std::string image = position.text;
    for (unsigned flips = 1; flips < images; ++flips) {
        for (int cell = 0; cell < board.cell_count(); ++cell) {
            int row = cell / board.columns;
            int column = cell % board.columns;
            column = (flips & 1U) != 0 ? board.columns - 1 - column : column;
            row = (flips & 2U) != 0 ? board.rows - 1 - row : row;
            if ((flips & 4U) != 0) {
                std::swap(row, column);
            }
            image[row * board.columns + column] = position.text[cell];
        }
        least = std::min(least, image);
    }
    return least;
}

// Whether `winner` can force a win with this many moves of its own.
bool forces_win(LineCounts& state, Seat winner, int moves) {
    const bool winners_turn = state.mover() == winner;
    if (state.outcome() || moves == 0) {
        return !winners_turn && state.outcome() == Value::loss;
    }
    const auto wins_after = [&](Move move) {
        state.play(move);
        const bool wins = forces_win(state, winner, winners_turn ? moves - 1 : moves);
        state.undo(move);
        return wins;
    };
    // The winner's last move must win at once, and such a move is listed first.
    std::int64_t work = 0;
    const std::vector<Move> tried = state.promising_moves(winners_turn && moves == 1 ? 1 : SIZE_MAX, work);
    return winners_turn ? std::ranges::any_of(tried, wins_after) : std::ranges::all_of(tried, wins_after);
}

class Openings {
public:
    Openings(const Board& board, std::size_t count, int moves, std::uint64_t seed)
        : layout_(board), count_(count), moves_(moves), random_(derive_seed(seed, "openings")) {}

    std::vector<std::string> draw() {
        for (std::size_t tries = 20 * count_ + 200; tries > 0 && found_.size() < count_; --tries) {
            Position position = layout_.board.blank();
            for (int made = 0; made < moves_ && !position.outcome; ++made) {
                position = layout_.board.with_mark(position, random_.pick(cells_for(position)));
            }
            offer(position);
        }
        if (found_.size() < count_) {
            std::vector<Position> all = list_all();
            random_.shuffle(all);
            std::ranges::for_each(all, [this](const Position& position) { offer(position); });
        }
        return found_;
    }

private:
    std::vector<int> cells_for(const Position& position) const {
        const Board& board = layout_.board;
        std::vector<int> all(board.cell_count());
        std::iota(all.begin(), all.end(), 0);
        std::erase_if(all, [&](int cell) { return !board.is_playable(position.text, cell); });
        std::vector<int> central = all;
        std::erase_if(central, [&](int cell) {
            return std::abs(2 * (cell % board.columns) + 1 - board.columns) > widest_opening ||
                   (!board.gravity && std::abs(2 * (cell / board.columns) + 1 - board.rows) > widest_opening);
        });
        return central.empty() ? all : central;
    }

    // For when random play finds too few openings, which means that there are few enough to list.
    std::vector<Position> list_all() const {
        std::vector<Position> level{layout_.board.blank()};
        for (int made = 0; made < moves_; ++made) {
            std::set<std::string> seen;
            for (const Position& position : std::exchange(level, {})) {
                if (position.outcome || level.size() >= most_positions_listed) {
                    continue;
                }
                for (const int cell : cells_for(position)) {
                    Position next = layout_.board.with_mark(position, cell);
                    if (seen.insert(canonical(layout_.board, next)).second) {
                        level.push_back(std::move(next));
                    }
                }
            }
        }
        return level;
    }

    void offer(const Position& position) {
        if (found_.size() < count_ && !position.outcome &&
            seen_.insert(canonical(layout_.board, position)).second && !is_decided(position)) {
            found_.push_back(position.text);
        }
    }

    bool is_decided(const Position& position) const {
        const bool too_few_marks = (moves_ + 1) / 2 + 2 < layout_.board.line;
        LineCounts state(layout_, position);
        return !too_few_marks &&
               (forces_win(state, position.mover, 2) || forces_win(state, other(position.mover), 2));
    }

    LineCounts::Layout layout_;
    std::size_t count_;
    int moves_;
    Random random_;
    std::set<std::string> seen_;
    std::vector<std::string> found_;
};

}  // namespace

std::vector<std::string> draw_openings(const Board& board, std::size_t count, int moves, std::uint64_t seed) {
    return Openings(board, count, moves, seed).draw();
}

}  // namespace arbiter
