#pragma once

#include <limits>

#include "games/rule_reader.hpp"

namespace arbiter {

// A whole number of any length. One too large for a Move is clamped.
std::optional<Move> parse_any_integer(std::string_view text);
// A number for a sentence: "5", or "<highest> or more" for one that was clamped.
std::string spell_number(std::int64_t number, std::int64_t lowest = std::numeric_limits<Move>::min(),
                         std::int64_t highest = std::numeric_limits<Move>::max());

// A game of the registry. Unless it says otherwise, a move is one whole number.
class BuiltInGame : public Game {
public:
    std::string name() const final { return name_; }
    RuleList rules() const override { return rules_; }

    std::optional<Move> parse_move(std::string_view text) const override { return parse_any_integer(text); }
    std::string format_move(Move move) const override { return std::to_string(move); }

protected:
    // The game must have read all its rules by now.
    explicit BuiltInGame(const RuleReader& rules) : name_(rules.game()), rules_(rules.all_read()) {}

private:
    std::string name_;
    RuleList rules_;
};

}  // namespace arbiter
