#include <algorithm>
#include <cmath>

#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

constexpr int longest_playout = 200;  // a longer one counts as a draw
constexpr std::int64_t most_playout_work = 50'000'000;

// For a game with no evaluation: the tree and the playouts use every legal move.
struct PlainState {
    static constexpr std::size_t most_branches = 256;

    const Game& game;
    Position position;

    PlainState copy() const { return *this; }
    Seat mover() const { return position.mover; }
    std::optional<Value> outcome() const { return position.outcome; }
    void play(Move move) { position = game.apply(position, move); }

    std::vector<Move> playout_moves(std::int64_t& work) const {
        std::vector<Move> moves = game.legal_moves(position);
        work += std::ssize(moves) + 50;
        return moves;
    }

    std::vector<Move> branches(Random& random, std::int64_t& work) const {
        std::vector<Move> moves = playout_moves(work);
        random.shuffle(moves);
        moves.resize(std::min(moves.size(), most_branches));
        return moves;
    }
};

// For a game with one. Where its state is selective, both keep to the most promising moves.
struct GuidedState {
    std::unique_ptr<SearchState> state;

    GuidedState copy() const { return {state->clone()}; }
    Seat mover() const { return state->mover(); }
    std::optional<Value> outcome() const { return state->outcome(); }
    void play(Move move) const { state->play(move); }
    std::vector<Move> playout_moves(std::int64_t& work) const { return state->promising_moves(3, work); }
    std::vector<Move> branches(Random& random, std::int64_t& work) const {
        std::vector<Move> moves = state->promising_moves(10, work);
        if (!state->is_selective()) {
            random.shuffle(moves);
        }
        return moves;
    }
};

struct Node {
    Move move = 0;
    int visits = 0;
    int half_points = 0;  // for the side that made the move
    std::vector<Node> children;

    // UCB with square roots only: unlike logarithms, they come out the same on every machine.
    double upper_bound(double parent_root) const {
        return visits == 0 ? HUGE_VAL : half_points / (2.0 * visits) + 0.6 * std::sqrt(parent_root / visits);
    }
};

template <typename State>
class Tree {
public:
    explicit Tree(Random& random) : random_(random) {}

    Move choose(const State& start, int playouts) {
        Node root;
        expand(root, start);
        for (; playouts > 0 && root.children.size() > 1 && work_ < most_playout_work; --playouts) {
            State state = start.copy();
            visit(root, state, state.mover());
        }
        const auto rank = [](const Node& node) { return std::pair(node.visits, node.half_points); };
        return std::ranges::max_element(root.children, {}, rank)->move;
    }

private:
    void expand(Node& node, const State& state) {
        for (const Move move : state.branches(random_, work_)) {
            node.children.push_back({.move = move});
            work_ += 10;
        }
    }

    // Plays `state` to the end of a playout, and credits the result to `chooser`, who made the node's move.
    void visit(Node& node, State& state, Seat chooser) {
        if (node.visits > 0 && node.children.empty() && !state.outcome()) {
            expand(node, state);
        }
        if (node.children.empty()) {
            for (int made = 0; !state.outcome() && made < longest_playout; ++made) {
                state.play(random_.pick(state.playout_moves(work_)));
            }
        } else {
            Node& child = *std::ranges::max_element(
                node.children, {},
                [root = std::sqrt(node.visits)](const Node& one) { return one.upper_bound(root); });
            const Seat mover = state.mover();
            state.play(child.move);
            visit(child, state, mover);
        }
        const Value result = state.outcome().value_or(Value::draw);
        ++node.visits;
        node.half_points += 1 + static_cast<int>(state.mover() == chooser ? result : opposite(result));
    }

    Random& random_;
    std::int64_t work_ = 0;
};

}  // namespace

Strategy make_mcts(const Game& game, int playouts) {
    return [&game, playouts](const Position& position, Random& random) {
        if (std::unique_ptr<SearchState> state = game.search_state(position)) {
            return Tree<GuidedState>(random).choose({std::move(state)}, playouts);
        }
        return Tree<PlainState>(random).choose({game, position}, playouts);
    };
}

}  // namespace arbiter
