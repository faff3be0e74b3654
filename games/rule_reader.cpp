#include "games/rule_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {

RuleReader::RuleReader(std::string game, const Rules& rules) : game_(std::move(game)) {
    for (const auto& [name, value] : rules) {
        if (!unread_.emplace(lower_case(name), trim(value)).second) {
            throw RuleError(name, fmt::format("the rule {} is given twice", excerpt(name)));
        }
    }
}

std::string RuleReader::take(const std::string& name, const std::string& usual) {
    const auto given = unread_.extract(name);
    return given ? given.mapped() : usual;
}

std::int64_t RuleReader::integer(const std::string& name, std::int64_t usual, std::int64_t least,
                                 std::int64_t most) {
    const std::string text = take(name, std::to_string(usual));
    const auto number = parse_integer(text);
    if (!number || *number < least || *number > most) {
        throw RuleError(name, fmt::format("{} must be a whole number from {} to {}, not {}", name, least,
                                          with_commas(most), excerpt(text)));
    }
    read_.emplace_back(name, std::to_string(*number));
    return *number;
}

std::string RuleReader::choice(const std::string& name, const std::vector<std::string>& words) {
    const std::string word = lower_case(take(name, words.front()));
    if (std::ranges::count(words, word) == 0) {
        throw RuleError(name, fmt::format("{} must be {}, not {}", name, join(words, " or "), excerpt(word)));
    }
    return read_.emplace_back(name, word).second;
}

void RuleReader::refuse_unread() const {
    if (unread_.empty()) {
        return;
    }
    const std::string& name = unread_.begin()->first;
    const auto known = mapped(read_, &RuleList::value_type::first);
    const std::string listing = game_ + " has " + (known.empty() ? "no rules to set" : join(known, ", "));
    throw RuleError(name,
                    fmt::format("unknown rule {}; {}", excerpt(name), did_you_mean(name, known, listing)));
}

}  // namespace arbiter
