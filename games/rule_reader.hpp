#pragma once

#include "common/error.hpp"
#include "games/game.hpp"

namespace arbiter {

// Names the rule at fault, so that a config can point to its line.
class RuleError : public InputError {
public:
    RuleError(std::string rule, const std::string& message) : InputError(message), rule_(std::move(rule)) {}
    const std::string& rule() const { return rule_; }

private:
    std::string rule_;
};

// A whole number, or one that ends in .5.
std::optional<double> parse_halves(std::string_view text);

// Hands a game its rules, checked. Names and words are matched in any letter case.
class RuleReader {
public:
    RuleReader(std::string game, const Rules& rules);

    std::int64_t integer(const std::string& name, std::int64_t usual, std::int64_t least, std::int64_t most);
    // One number, or "100..200".
    std::pair<int, int> range(const std::string& name, int usual, int least, int most);
    // Of the side of a board.
    int even(const std::string& name, int usual, int least, int most);
    // A multiple of a half, returned in halves.
    int halves(const std::string& name, double usual, int most);
    bool flag(const std::string& name, bool usual);
    // The first word is the default.
    std::string choice(const std::string& name, const std::vector<std::string>& words);

    // Leaves a rule that was read out of `all_read`.
    void omit(const std::string& name);

    const std::string& game() const { return game_; }
    // The rules that the game has asked for, in that order, with their values as the protocol spells them.
    const RuleList& all_read() const { return read_; }
    // Refuses any other rule.
    void refuse_unread() const;

private:
    std::string take(const std::string& name, const std::string& usual);

    std::string game_;
    Rules unread_;
    RuleList read_;
    std::vector<std::string> omitted_;
};

}  // namespace arbiter
