#pragma once

#include <algorithm>

#include "games/game.hpp"
#include "games/solver_table.hpp"

namespace arbiter {

// Further from 0 than any game's result.
inline constexpr int beyond_results = 30'000;

constexpr Value sign_of(int result) {
    return result > 0 ? Value::win : result < 0 ? Value::loss : Value::draw;
}

// Finds a position's result under best play, by null-window search. `Rules` is as CompactGame describes.
template <typename Rules, typename State>
class Solver {
public:
    struct Answer {
        int result = 0;  // for the side to move; only its sign holds, unless the goal was the margin
        Move best = 0;
    };

    Solver(const Rules& rules, std::int64_t& work) : rules_(rules), work_(work) {}

    std::optional<Answer> solve(const State& root, Goal goal) try {
        rules_.add_moves(root, moves_);
        Move best = moves_.front();
        int lower = -beyond_results;
        int upper = beyond_results;
        // Results near 0 are the likeliest, so the steps away from it begin small.
        for (int beta = 1, step = 1; lower < upper && (goal == Goal::margin || (lower <= 0 && upper >= 0));
             step = std::min(2 * step, beyond_results)) {
            const Bound bound = settle(root, beta);
            if (bound.result >= beta) {
                lower = bound.result;
                best = moves_[bound.best];
                beta = std::min(lower + step, upper - (upper - lower) / 2);
            } else {
                upper = bound.result;
                beta = std::max(upper + 1 - step, upper - (upper - lower) / 2);
            }
        }
        return Answer{upper < 0 ? upper : lower, best};
    } catch (const OutOfWork&) {
        return std::nullopt;
    }

private:
    using Key = typename decltype(std::declval<Rules>().key(std::declval<State>()))::value_type;

    static constexpr int deepest = 2000;

    // At least `result` if that reaches beta, else at most.
    struct Bound {
        int result = -beyond_results;
        bool sure = true;  // it does not rest on a line that was cut short
        int best = 0;      // a place among the moves
    };

    struct Entry {
        Key key{};
        std::int16_t lower = -beyond_results;
        std::int16_t upper = beyond_results;
        std::uint16_t best = UINT16_MAX;
        std::uint8_t effort = 0;
        // The last search that was not sure.
        bool was_prover = false;
        std::int16_t unsure_beta = 0;
        std::int16_t unsure_depth = 0;
    };

    struct Child {
        State state;
        bool again = false;
        int place = 0;
        int promise = 0;
    };

    // Where a game can drag on, a short win is found only by cutting long lines short. Such a line counts
    // against one side, the prover, so whatever that side achieves is certain. The sides take turns at it.
    Bound settle(const State& root, int beta) {
        for (int depth = Rules::can_drag_on ? 1 : deepest; depth <= deepest; depth += 1 + depth / 4) {
            for (const bool is_prover : {true, false}) {
                if (const Bound bound = search(root, beta, depth, is_prover, true); bound.sure) {
                    return bound;
                }
            }
        }
        throw OutOfWork{};
    }

    Bound search(const State& state, int beta, int depth, bool is_prover, bool is_root = false) {
        work_ -= rules_.cost();
        if (work_ < 0) {
            throw OutOfWork{};
        }
        if (const auto [lower, upper] = rules_.range(state); !is_root && (lower >= beta || upper < beta)) {
            return {lower >= beta ? lower : upper};
        }
        const std::optional<Key> key = is_root || depth == 0 ? std::nullopt : rules_.key(state);
        if (!key) {
            return search_moves(state, beta, depth, is_prover, -1);
        }
        Entry entry = table_.find(*key);
        if (entry.lower >= beta || entry.upper < beta) {
            return {entry.lower >= beta ? entry.lower : entry.upper};
        }
        if (entry.unsure_depth >= depth && entry.unsure_beta == beta && entry.was_prover == is_prover) {
            return cut_short(is_prover);
        }
        const std::int64_t before = work_;
        const Bound bound = search_moves(state, beta, depth, is_prover, entry.best);
        if (bound.sure) {
            (bound.result >= beta ? entry.lower : entry.upper) = static_cast<std::int16_t>(bound.result);
        } else {
            entry.was_prover = is_prover;
            entry.unsure_beta = static_cast<std::int16_t>(beta);
            entry.unsure_depth = static_cast<std::int16_t>(depth);
        }
        entry.best = bound.result >= beta ? static_cast<std::uint16_t>(bound.best) : entry.best;
        table_.store(std::move(entry), before - work_);
        return bound;
    }

    static Bound cut_short(bool is_prover) { return {is_prover ? -beyond_results : beyond_results, false}; }

    Bound search_moves(const State& state, int beta, int depth, bool is_prover, int hint) {
        const std::size_t first = moves_.size();
        rules_.add_moves(state, moves_);
        const int count = static_cast<int>(moves_.size() - first);
        if (count == 0 || depth == 0) {
            moves_.resize(first);
            return count == 0 ? Bound{rules_.result(state)} : cut_short(is_prover);
        }
        const auto child_at = [&](int place) {
            Child child{.state = state, .place = place};
            child.again = rules_.play(child.state, moves_[first + place]);
            return child;
        };
        Bound best;
        const auto reaches_beta = [&](const Child& child) {
            const Bound reply =
                search(child.state, child.again ? beta : 1 - beta, depth - 1, is_prover == child.again);
            const int result = child.again ? reply.result : -reply.result;
            best = {std::max(best.result, result), reply.sure && (best.sure || result >= beta), child.place};
            return result >= beta;
        };
        if (count == 1 || !rules_.is_worth_ordering(state)) {
            for (int place = 0; place < count && !reaches_beta(child_at(place)); ++place) {
            }
        } else if (hint < 0 || hint >= count || !reaches_beta(child_at(hint))) {
            const auto begin = std::ssize(children_);
            for (int place = 0; place < count; ++place) {
                if (place != hint) {
                    Child& child = children_.emplace_back(child_at(place));
                    child.promise = rules_.promise(child.state, child.again);
                }
            }
            work_ -= count * rules_.cost() / 2;
            for (auto next = begin; next < std::ssize(children_); ++next) {
                std::swap(children_[next], *std::ranges::max_element(children_.begin() + next,
                                                                     children_.end(), {}, &Child::promise));
                if (reaches_beta(Child(children_[next]))) {  // a copy, since the search adds children
                    break;
                }
            }
            children_.erase(children_.begin() + begin, children_.end());
        }
        moves_.resize(first);
        return best;
    }

    const Rules& rules_;
    std::int64_t& work_;
    // Text keys hold memory of their own.
    SolverTable<Entry> table_{std::size_t{std::is_same_v<Key, std::string> ? 8U : 64U} << 20U};
    // Those of every position on the present line, the root's first.
    std::vector<Move> moves_;
    std::vector<Child> children_;
};

}  // namespace arbiter
