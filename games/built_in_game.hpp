#pragma once

#include <limits>

#include "games/openings.hpp"
#include "games/rule_reader.hpp"

namespace arbiter {

// A whole number of any length. One too large for a Move is clamped.
std::optional<Move> parse_any_integer(std::string_view text);
// A number for a sentence: "5", or "<highest> or more" for one that was clamped.
std::string spell_number(std::int64_t number, std::int64_t lowest = std::numeric_limits<Move>::min(),
                         std::int64_t highest = std::numeric_limits<Move>::max());

// Throws InputError: '"<text>" is not a position: <reason>'.
[[noreturn]] void refuse_position(std::string_view text, const std::string& reason);
// A board's cells for a sentence: "XO./.X./..O".
std::string in_rows(std::string_view cells, int columns);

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

    virtual OpeningRules opening_rules() const { return {}; }

private:
    std::string name_;
    RuleList rules_;
};

}  // namespace arbiter
