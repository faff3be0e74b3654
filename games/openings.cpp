#include "games/openings.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/lists.hpp"
#include "common/random.hpp"
#include "games/text_search.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_positions_listed = 200'000;

// Whether `winner` can force a win with this many moves of its own.
bool forces_win(SearchState& state, Seat winner, int moves) {
    const bool winners_turn = state.mover() == winner;
    if (state.outcome() || moves == 0) {
        return state.outcome() == (winners_turn ? Value::win : Value::loss);
    }
    const auto wins_after = [&](Move move) {
        state.play(move);
        const bool wins = forces_win(state, winner, winners_turn ? moves - 1 : moves);
        state.undo(move);
        return wins;
    };
    // The winner's last move must win at once, and a selective state lists such a move first.
    std::int64_t work = 0;
    const std::vector<Move> tried = state.promising_moves(winners_turn && moves == 1 ? 1 : SIZE_MAX, work);
    return winners_turn ? std::ranges::any_of(tried, wins_after) : std::ranges::all_of(tried, wins_after);
}

class Openings {
public:
    Openings(const Game& game, const OpeningRules& rules, std::size_t count, int moves, std::uint64_t seed)
        : game_(game), rules_(rules), count_(count), moves_(moves), random_(derive_seed(seed, "openings")) {}

    std::vector<Opening> draw() {
        for (std::size_t tries = 20 * count_ + 200; tries > 0 && found_.size() < count_; --tries) {
            Played played = start_;
            for (int made = 0; made < moves_ && !played.position.outcome; ++made) {
                played = after(played, random_.pick(moves_in(played.position)));
            }
            offer(played);
        }
        if (found_.size() < count_) {
            std::vector<Played> all = list_all();
            random_.shuffle(all);
            std::ranges::for_each(all, [this](const Played& played) { offer(played); });
        }
        return found_;
    }

private:
    struct Played {
        Position position;
        std::vector<Move> moves;
    };

    Played after(Played played, Move move) const {
        played.position = game_.apply(played.position, move);
        played.moves.push_back(move);
        return played;
    }

    std::vector<Move> moves_in(const Position& position) const {
        return rules_.moves ? rules_.moves(position) : game_.legal_moves(position);
    }

    std::string canonical(const Position& position) const {
        return rules_.canonical ? rules_.canonical(position) : position.text;
    }

    // For when random play finds too few openings, which means that there are few enough to list.
    std::vector<Played> list_all() const {
        std::vector<Played> level{start_};
        for (int made = 0; made < moves_; ++made) {
            std::set<std::string> seen;
            for (const Played& played : std::exchange(level, {})) {
                if (played.position.outcome || level.size() >= most_positions_listed) {
                    continue;
                }
                for (const Move move : moves_in(played.position)) {
                    if (Played next = after(played, move); seen.insert(canonical(next.position)).second) {
                        level.push_back(std::move(next));
                    }
                }
            }
        }
        return level;
    }

    void offer(const Played& played) {
        const Position& position = played.position;
        if (found_.size() < count_ && !position.outcome && seen_.insert(canonical(position)).second &&
            !is_decided(position)) {
            found_.push_back(
                {position.text, mapped(played.moves, [this](Move move) { return game_.format_move(move); })});
        }
    }

    bool is_decided(const Position& position) const {
        if (moves_ < rules_.safe_moves) {
            return false;
        }
        std::unique_ptr<SearchState> state = game_.search_state(position);
        state = state ? std::move(state) : full_state(game_, position);
        return forces_win(*state, position.mover, 2) || forces_win(*state, other(position.mover), 2);
    }

    const Game& game_;
    const OpeningRules& rules_;
    Played start_{game_.start(std::nullopt)};
    std::size_t count_;
    int moves_;
    Random random_;
    std::set<std::string> seen_;
    std::vector<Opening> found_;
};

}  // namespace

std::vector<Opening> draw_openings(const Game& game, const OpeningRules& rules, std::size_t count, int moves,
                                   std::uint64_t seed) {
    return Openings(game, rules, count, moves, seed).draw();
}

std::string least_image(std::string_view cells, int columns, unsigned images) {
    const int rows = static_cast<int>(cells.size()) / columns;
    std::string least(cells);
    std::string image(cells);
    for (unsigned flips = 1; flips < images; ++flips) {
        for (int cell = 0; cell < rows * columns; ++cell) {
            int row = cell / columns;
            int column = cell % columns;
            column = (flips & 1U) != 0 ? columns - 1 - column : column;
            row = (flips & 2U) != 0 ? rows - 1 - row : row;
            if ((flips & 4U) != 0) {
                std::swap(row, column);
            }
            image[row * columns + column] = cells[cell];
        }
        least = std::min(least, image);
    }
    return least;
}

}  // namespace arbiter
