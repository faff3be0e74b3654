#include <algorithm>
#include <unordered_map>

#include "games/text_search.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

constexpr std::size_t moves_tried = 10;
constexpr std::int64_t won = SearchState::beyond_evaluation;
constexpr std::int64_t most_work = 20'000'000;
constexpr std::int64_t plain_position_work = most_work / 2'000'000;
// Nearer the horizon, searching again costs less than a table lookup.
constexpr int least_depth_cached = 4;

// Keeps each table to about 8 MiB.
bool has_room(const auto& table, std::string_view position) {
    constexpr std::size_t overhead = 80;
    return table.size() * (position.size() + overhead) < std::size_t{8} << 20U;
}

struct Bounds {
    std::int64_t lower = -2 * won;
    std::int64_t upper = 2 * won;
};

// Alpha-beta. A plain search has no evaluation to go by and must see far, so it keeps a table. It counts its
// work in positions, and keeps to its depth.
struct Search {
    SearchState& state;
    bool is_plain = false;
    std::int64_t work = 0;
    std::unordered_map<std::string, Bounds> table;  // by position and depth

    // The first of the best.
    std::vector<Move>::iterator choose(std::vector<Move>& moves, int depth) {
        auto choice = moves.begin();
        std::int64_t best = -2 * won;
        for (auto move = moves.begin(); move != moves.end(); ++move) {
            if (const std::int64_t score = score_of(*move, depth, best, 2 * won); score > best) {
                best = score;
                choice = move;
            }
        }
        return choice;
    }

    // For the side that makes the move.
    std::int64_t score_of(Move move, int depth, std::int64_t alpha, std::int64_t beta) {
        const Seat mover = state.mover();
        state.play(move);
        work += is_plain ? plain_position_work : 0;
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
        Bounds uncached;
        Bounds& bounds = is_plain && depth >= least_depth_cached ? entry_or(uncached, depth) : uncached;
        if (bounds.lower >= beta || bounds.lower == bounds.upper) {
            return bounds.lower;
        }
        if (bounds.upper <= alpha) {
            return bounds.upper;
        }
        std::int64_t cost = 0;
        const std::vector<Move> moves = state.promising_moves(moves_tried, cost);
        work += is_plain ? std::ssize(moves) / 256 * plain_position_work : cost;
        // A forced move costs no depth, so that a run of threats is followed to its end.
        const int next_depth = depth + (!is_plain && moves.size() == 1 ? 1 : 0);
        std::int64_t best = -2 * won;
        for (auto move = moves.begin(); move != moves.end() && best < beta; ++move) {
            best = std::max(best, score_of(*move, next_depth, std::max(alpha, best), beta));
        }
        bounds = {best > alpha ? best : bounds.lower, best < beta ? best : bounds.upper};
        return best;
    }

    Bounds& entry_or(Bounds& spare, int depth) {
        const std::string key = std::string(state.text()) + static_cast<char>(depth);
        return has_room(table, state.text()) || table.contains(key) ? table[key] : spare;
    }
};

// Tries every legal move, and counts what lies beyond its depth as a draw. A search that passes the bound on
// work is given up for one half as deep.
Move plain_choice(const Game& game, const Position& position, int depth) {
    const std::unique_ptr<SearchState> state = text_state(game, position, nullptr);
    std::vector<Move> moves = game.legal_moves(position);
    for (;; depth /= 2) {
        Search search{.state = *state, .is_plain = true};
        const Move move = *search.choose(moves, depth);
        if (search.work <= most_work || depth == 1) {
            return move;
        }
    }
}

// Iterative deepening: the choice is that of the deepest search to finish within the bound on work.
Move evaluated_choice(SearchState& state, int depth) {
    std::int64_t uncounted = 0;
    std::vector<Move> moves = state.promising_moves(moves_tried, uncounted);
    Search search{state};
    for (int reached = 1; reached <= depth && moves.size() > 1; ++reached) {
        const auto choice = search.choose(moves, reached);
        if (search.work > most_work) {
            break;
        }
        std::rotate(moves.begin(), choice, choice + 1);
    }
    return moves.front();
}

}  // namespace

Strategy make_minimax(const Game& game, int depth) {
    return [&game, depth, chosen = std::unordered_map<std::string, Move>()](const Position& position,
                                                                            Random&) mutable {
        if (const auto known = chosen.find(position.text); known != chosen.end()) {
            return known->second;
        }
        const std::unique_ptr<SearchState> state = game.search_state(position);
        // A board that is small enough to solve is small enough to try every move on.
        if (state && !(game.solved() && state->is_selective())) {
            return evaluated_choice(*state, depth);
        }
        if (!has_room(chosen, position.text)) {
            chosen.clear();
        }
        return chosen[position.text] = plain_choice(game, position, depth);
    };
}

Regret regret_of(SearchState& state, Move move) {
    constexpr int depth = 3;
    Search search{.state = state, .work = most_work - most_work / 200};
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
