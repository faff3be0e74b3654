#pragma once

// The textbook search to a fixed depth, which a student's own is held against. Every move is a level, passes
// and extra turns too. A leaf is worth the lead in the score or, in a game with none, 1, 0 or -1 for its
// result.

#include "games/text_search.hpp"

namespace arbiter {

// Whose lead a leaf is worth. Only the first is right.
enum class Leaves { asker, rival, side_to_move };

struct MoveWorth {
    Move move = 0;
    double worth = 0;
};

// Every legal move of an unfinished position.
std::vector<MoveWorth> search_each_move(const Game& game, const Position& position, int depth,
                                        Leaves leaves = Leaves::asker, const Worth& worth = nullptr);
double best_worth(const std::vector<MoveWorth>& moves);

struct TreeSize {
    std::int64_t nodes = 0;  // the root and the leaves too
    std::int64_t leaves = 0;
};

// Without pruning. Nothing for a tree too large to check answers in.
std::optional<TreeSize> tree_size(const Game& game, const Position& position, int depth);

// `share` of the tree's nodes, rounded down.
std::int64_t most_nodes(const TreeSize& tree, double share);

// The most nodes that plain alpha-beta visits, with the moves in the game's order, reversed and shuffled.
std::int64_t alpha_beta_nodes(const Game& game, const Position& position, int depth,
                              const Worth& worth = nullptr);

// Whole numbers from -50 to 50, which cannot be worked out without the seed.
Worth hidden_worth(std::uint64_t seed);

}  // namespace arbiter
