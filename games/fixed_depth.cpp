#include "games/fixed_depth.hpp"

#include <algorithm>
#include <cmath>

#include "common/random.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t most_tree_work = 20'000'000;

struct AlphaBeta {
    SearchState& state;
    Seat asker;
    Leaves leaves = Leaves::asker;
    std::function<void(std::vector<Move>&)> reorder;
    std::int64_t nodes = 0;

    double leaf() const {
        const double lead = state.margin().value_or(static_cast<int>(state.outcome().value_or(Value::draw)));
        return leaves == Leaves::side_to_move || (state.mover() == asker) == (leaves == Leaves::asker)
                   ? lead
                   : 0 - lead;
    }

    double after(Move move, int depth, double alpha, double beta) {
        state.play(move);
        const double worth = search(depth - 1, alpha, beta);
        state.undo(move);
        return worth;
    }

    double search(int depth, double alpha, double beta) {
        ++nodes;
        if (depth == 0 || state.outcome()) {
            return leaf();
        }
        std::int64_t uncounted = 0;
        std::vector<Move> moves = state.promising_moves(SIZE_MAX, uncounted);
        if (reorder) {
            reorder(moves);
        }
        const bool maximises = state.mover() == asker;
        for (auto move = moves.begin(); move != moves.end() && alpha < beta; ++move) {
            const double worth = after(*move, depth, alpha, beta);
            alpha = maximises ? std::max(alpha, worth) : alpha;
            beta = maximises ? beta : std::min(beta, worth);
        }
        return maximises ? alpha : beta;
    }
};

void count_tree(SearchState& state, int depth, TreeSize& size, std::int64_t& work) {
    ++size.nodes;
    if (depth == 0 || state.outcome() || work > most_tree_work) {
        ++size.leaves;
        return;
    }
    for (const Move move : state.promising_moves(SIZE_MAX, work)) {
        state.play(move);
        count_tree(state, depth - 1, size, work);
        state.undo(move);
    }
}

}  // namespace

std::vector<MoveWorth> search_each_move(const Game& game, const Position& position, int depth, Leaves leaves,
                                        const Worth& worth) {
    const std::unique_ptr<SearchState> state = full_state(game, position, worth);
    AlphaBeta search{*state, position.mover, leaves};
    std::vector<MoveWorth> moves;
    for (const Move move : game.legal_moves(position)) {
        moves.push_back({move, search.after(move, depth, -HUGE_VAL, HUGE_VAL)});
    }
    return moves;
}

double best_worth(const std::vector<MoveWorth>& moves) {
    return std::ranges::max(moves, {}, &MoveWorth::worth).worth;
}

std::optional<TreeSize> tree_size(const Game& game, const Position& position, int depth) {
    TreeSize size;
    std::int64_t work = 0;
    count_tree(*full_state(game, position), depth, size, work);
    return work > most_tree_work ? std::nullopt : std::optional(size);
}

std::int64_t most_nodes(const TreeSize& tree, double share) {
    return static_cast<std::int64_t>(share * static_cast<double>(tree.nodes) +
                                     1e-6);  // 0.29 * 100 falls just short of 29
}

std::int64_t alpha_beta_nodes(const Game& game, const Position& position, int depth, const Worth& worth) {
    const std::unique_ptr<SearchState> state = full_state(game, position, worth);
    Random random(0);
    std::int64_t most = 0;
    for (int order = 0; order < 6; ++order) {
        AlphaBeta search{*state, position.mover, Leaves::asker, [&](std::vector<Move>& moves) {
                             if (order == 1) {
                                 std::ranges::reverse(moves);
                             } else if (order > 1) {
                                 random.shuffle(moves);
                             }
                         }};
        search.search(depth, -HUGE_VAL, HUGE_VAL);
        most = std::max(most, search.nodes);
    }
    return most;
}

Worth hidden_worth(std::uint64_t seed) {
    return [seed](const Position& position) {
        return static_cast<double>(derive_seed(seed, position.text) % 101) - 50;
    };
}

}  // namespace arbiter
