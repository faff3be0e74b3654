// Nim with one pile. Each take is 1 to `max_take` coins; `last_coin` says whether taking the last one
// loses or wins.
//
// A side can make its take and the one before add up to max_take + 1. So the mover is lost exactly when
// the pile, less the last coin where that one loses, is a multiple of max_take + 1.

#include <algorithm>

#include "games/pile_game.hpp"

namespace arbiter {
namespace {

class Nim final : public PileGame {
public:
    Nim(const RuleReader& rules, std::int64_t max_take, bool last_coin_loses)
        : PileGame(rules, "coin", last_coin_loses ? Value::win : Value::loss),
          max_take_(max_take),
          last_coin_loses_(last_coin_loses) {}

    Position start(std::optional<std::int64_t> n) const override {
        return start_with(n.value_or(13), 1, max_take_);
    }

private:
    std::int64_t most_after(Move /*take*/) const override { return max_take_; }
    bool is_possible(Pile pile) const override { return pile.most == std::min(pile.count, max_take_); }

    std::optional<Move> winning_take(Pile pile) const override {
        const Move take = (pile.count - (last_coin_loses_ ? 1 : 0)) % (max_take_ + 1);
        return take > 0 ? std::optional(take) : std::nullopt;
    }

    std::int64_t max_take_;
    bool last_coin_loses_;
};

}  // namespace

std::unique_ptr<Game> make_nim(RuleReader& rules) {
    const std::int64_t max_take = rules.integer("max_take", 3, 1, largest_pile);
    const bool last_coin_loses = rules.choice("last_coin", {"loses", "wins"}) == "loses";
    return std::make_unique<Nim>(rules, max_take, last_coin_loses);
}

}  // namespace arbiter
