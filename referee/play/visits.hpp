#pragma once

#include <set>

#include "games/fixed_depth.hpp"

namespace arbiter {

// The nodes of one search, counted by the leaves whose worth it asks for.
class Visits {
public:
    Visits(const Game& game, Position root, int depth, std::uint64_t seed)
        : game_(&game), root_(std::move(root)), depth_(depth), worth_(hidden_worth(seed)) {}

    // For the side that moves at the root. Nothing unless the moves are legal, and within the depth.
    std::optional<int> worth_after(std::string_view moves);

    const Worth& worth() const { return worth_; }
    // Those asked for and those on the way to them, each once.
    std::int64_t nodes() const { return std::ssize(lines_); }
    // Whether the move is a best one, whatever the leaves that were not asked for are worth.
    bool proves_best(Move move) const;

private:
    const Game* game_ = nullptr;
    Position root_;
    int depth_ = 0;
    Worth worth_;
    std::set<std::vector<Move>> lines_;
    std::set<std::string> asked_;  // positions, so that a table of transpositions does no harm
};

}  // namespace arbiter
