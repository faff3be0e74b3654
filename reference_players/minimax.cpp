#include <algorithm>
#include <unordered_map>

#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t most_positions = 2'000'000;
constexpr int beyond_any_score = most_depth + 2;
// Nearer the horizon, searching again costs less than a table lookup.
constexpr int least_depth_cached = 4;

// Keeps each table to about 8 MiB.
template <typename Table>
bool has_room(const Table& table, const Position& position) {
    constexpr std::size_t overhead = 80;
    return table.size() * (position.text.size() + overhead) < std::size_t{8} << 20U;
}

// Tries every legal move, and counts what lies beyond its depth as a draw. It wins as soon and loses as late
// as it can see, and takes the first of equal moves. A search that passes `most_positions` is given up for
// one half as deep.
class Minimax {
public:
    explicit Minimax(const Game& game) : game_(&game) {}

    Move choose(const Position& position, int depth) {
        if (const auto known = chosen_.find(position.text); known != chosen_.end()) {
            return known->second;
        }
        Move move = search_root(position, depth);
        while (positions_left_ < 0 && depth > 1) {
            depth /= 2;
            move = search_root(position, depth);
        }
        if (!has_room(chosen_, position)) {
            chosen_.clear();
        }
        return chosen_[position.text] = move;
    }

private:
    struct Bounds {
        int lower = -most_depth - 1;
        int upper = most_depth + 1;
    };

    Move search_root(const Position& position, int depth) {
        positions_left_ = most_positions;
        // clear() would keep the largest bucket array, and wipe it every time.
        searched_ = decltype(searched_)();
        Move best_move = 0;
        int best = -beyond_any_score;
        for (const Move move : game_->legal_moves(position)) {
            if (const int score = score_of(position, move, depth, best, beyond_any_score); score > best) {
                best = score;
                best_move = move;
            }
        }
        return best_move;
    }

    // For the side that makes the move; a result counts for more the sooner it comes.
    int score_of(const Position& position, Move move, int depth, int alpha, int beta) {
        const Position next = game_->apply(position, move);
        --positions_left_;
        if (next.outcome) {
            return static_cast<int>(for_seat(*next.outcome, next, position.mover)) * depth;
        }
        if (depth == 1 || positions_left_ < 0) {
            return 0;
        }
        return next.mover == position.mover ? search(next, depth - 1, alpha, beta)
                                            : -search(next, depth - 1, -beta, -alpha);
    }

    // For the side to move in an unfinished position.
    int search(const Position& position, int depth, int alpha, int beta) {
        Bounds uncached;
        Bounds* bounds = &uncached;
        if (depth >= least_depth_cached) {
            std::string key = position.text + static_cast<char>(depth);
            if (const auto found = searched_.find(key); found != searched_.end()) {
                bounds = &found->second;
            } else if (has_room(searched_, position)) {
                bounds = &searched_[std::move(key)];
            }
        }
        if (bounds->lower >= beta || bounds->lower == bounds->upper) {
            return bounds->lower;
        }
        if (bounds->upper <= alpha) {
            return bounds->upper;
        }
        const std::vector<Move> moves = game_->legal_moves(position);
        positions_left_ -= std::ssize(moves) / 256;  // listing a large pile's moves is work too
        int best = -beyond_any_score;
        for (auto move = moves.begin(); move != moves.end() && best < beta; ++move) {
            best = std::max(best, score_of(position, *move, depth, std::max(alpha, best), beta));
        }
        bounds->lower = best > alpha ? best : bounds->lower;
        bounds->upper = best < beta ? best : bounds->upper;
        return best;
    }

    const Game* game_;
    std::int64_t positions_left_ = 0;
    std::unordered_map<std::string, Bounds> searched_;  // by position and depth, during one search
    std::unordered_map<std::string, Move> chosen_;
};

constexpr std::size_t moves_tried = 10;
constexpr std::int64_t won = SearchState::beyond_evaluation;
constexpr std::int64_t most_work = 20'000'000;

// For a game with an evaluation, which scores the leaves.
struct HeuristicSearch {
    SearchState& state;
    std::int64_t work = 0;

    // For the side that makes the move.
    std::int64_t score_of(Move move, int depth, std::int64_t alpha, std::int64_t beta) {
        const Seat mover = state.mover();
        state.play(move);
        const std::int64_t score =
            state.mover() == mover ? search(depth - 1, alpha, beta) : -search(depth - 1, -beta, -alpha);
        state.undo(move);
        return score;
    }

    // For the side to move; a result counts for more the sooner it comes.
    std::int64_t search(int depth, std::int64_t alpha, std::int64_t beta) {
        if (const auto outcome = state.outcome()) {
            return static_cast<int>(*outcome) * (won + depth);
        }
        if (depth == 0 || work > most_work) {
            return state.evaluate();
        }
        const std::vector<Move> moves = state.promising_moves(moves_tried, work);
        // A forced move costs no depth, so that a run of threats is followed to its end.
        const int next_depth = depth + (moves.size() == 1 ? 1 : 0);
        std::int64_t best = -2 * won;
        for (auto move = moves.begin(); move != moves.end() && best < beta; ++move) {
            best = std::max(best, score_of(*move, next_depth, std::max(alpha, best), beta));
        }
        return best;
    }
};

// Iterative deepening: the choice is that of the deepest search to finish within the bound on work.
Move heuristic_minimax(SearchState& state, int depth) {
    std::int64_t uncounted = 0;
    std::vector<Move> moves = state.promising_moves(moves_tried, uncounted);
    HeuristicSearch search{state};
    for (int reached = 1; reached <= depth && moves.size() > 1; ++reached) {
        auto choice = moves.begin();
        std::int64_t best = -2 * won;
        for (auto move = moves.begin(); move != moves.end(); ++move) {
            if (const std::int64_t score = search.score_of(*move, reached, best, 2 * won); score > best) {
                best = score;
                choice = move;
            }
        }
        if (search.work > most_work) {
            break;
        }
        std::rotate(moves.begin(), choice, choice + 1);
    }
    return moves.front();
}

}  // namespace

Strategy make_minimax(const Game& game, int depth) {
    return [&game, depth, minimax = Minimax(game)](const Position& position, Random&) mutable {
        const std::unique_ptr<SearchState> state = game.search_state(position);
        // A board that is small enough to solve is small enough to try every move on.
        return state && !(game.solved() && state->is_selective()) ? heuristic_minimax(*state, depth)
                                                                  : minimax.choose(position, depth);
    };
}

Regret regret_of(SearchState& state, Move move) {
    constexpr int depth = 3;
    HeuristicSearch search{state, most_work - most_work / 200};
    const std::int64_t played = search.score_of(move, depth, -2 * won, 2 * won);
    Regret regret{0, move};
    for (const Move option : state.promising_moves(moves_tried, search.work)) {
        if (const std::int64_t score = search.score_of(option, depth, played + regret.amount, 2 * won);
            score > played + regret.amount) {
            regret = {score - played, option};
        }
    }
    // A sooner win or a later loss is no better.
    return search.work > most_work || (std::abs(played) >= won && regret.amount < won) ? Regret{0, move}
                                                                                       : regret;
}

}  // namespace arbiter
