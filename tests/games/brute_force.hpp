#pragma once

#include <algorithm>
#include <unordered_map>

#include "games/game.hpp"

namespace arbiter::support {

// Solves a game from its rules alone, with no pruning and no theory.
class BruteForce {
public:
    static constexpr int immediate = 10'000;

    explicit BruteForce(const Game& game) : game_(&game) {}

    // For the mover: 0 for a draw, else plus or minus `immediate` less the moves that remain.
    int score(const Position& position) {
        if (const auto known = scores_.find(position.text); known != scores_.end()) {
            return known->second;
        }
        int best = position.outcome ? static_cast<int>(*position.outcome) * immediate : -immediate;
        for (const Move move : game_->legal_moves(position)) {
            best = std::max(best, score_of(position, move));
        }
        return scores_[position.text] = best;
    }

    int score_of(const Position& position, Move move) {
        const Position next = game_->apply(position, move);
        const int reached = next.mover == position.mover ? score(next) : -score(next);
        return reached - std::clamp(reached, -1, 1);
    }

    Value value(const Position& position) { return static_cast<Value>(std::clamp(score(position), -1, 1)); }

    // Every position met so far.
    std::vector<Position> positions() const {
        std::vector<Position> all;
        all.reserve(scores_.size());
        for (const auto& [text, unused] : scores_) {
            all.push_back(game_->parse_position(text));
        }
        return all;
    }

private:
    const Game* game_;
    std::unordered_map<std::string, int> scores_;
};

}  // namespace arbiter::support
