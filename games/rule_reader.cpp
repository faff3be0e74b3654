#include "games/rule_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {

std::optional<double> parse_halves(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    return number && 2 * *number == std::round(2 * *number) ? number : std::nullopt;
}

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

std::pair<int, int> RuleReader::range(const std::string& name, int usual, int least, int most) {
    const std::string text = take(name, std::to_string(usual));
    const std::vector<std::string> ends = split(replace_all(replace_all(text, "..", "-"), "to", "-"), '-');
    const auto first = ends.empty() || ends.size() > 2 ? std::nullopt : parse_integer(trim(ends.front()));
    const auto last = first ? parse_integer(trim(ends.back())) : std::nullopt;
    if (!last || *first < least || *last < *first || *last > most) {
        throw RuleError(
            name, fmt::format("{} must be a number or a range like 100..200, from {} to {}, not {}", name,
                              least, with_commas(most), excerpt(text)));
    }
    read_.emplace_back(name, *first == *last ? std::to_string(*first) : fmt::format("{}..{}", *first, *last));
    return {*first, *last};
}

int RuleReader::even(const std::string& name, int usual, int least, int most) {
    const auto number = static_cast<int>(integer(name, usual, least, most));
    if (number % 2 != 0) {
        throw RuleError(name, fmt::format("{} must be even, not {}", name, number));
    }
    return number;
}

int RuleReader::halves(const std::string& name, double usual, int most) {
    const std::string text = take(name, format_decimal(usual, 1));
    const std::optional<double> number = parse_halves(text);
    if (!number || std::abs(*number) > most) {
        throw RuleError(name, fmt::format("{} must be a whole number or end in .5, from {} to {}, not {}",
                                          name, -most, most, excerpt(text)));
    }
    read_.emplace_back(name, format_decimal(*number, 1));
    return static_cast<int>(2 * *number);
}

bool RuleReader::flag(const std::string& name, bool usual) {
    const std::string word = lower_case(take(name, usual ? "true" : "false"));
    const bool is_set = word == "true" || word == "yes" || word == "on";
    if (!is_set && word != "false" && word != "no" && word != "off") {
        throw RuleError(name, fmt::format("{} must be true or false, not {}", name, excerpt(word)));
    }
    read_.emplace_back(name, is_set ? "true" : "false");
    return is_set;
}

void RuleReader::omit(const std::string& name) {
    omitted_.push_back(name);
    std::erase_if(read_, [&](const auto& rule) { return rule.first == name; });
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
    auto known = mapped(read_, &RuleList::value_type::first);
    known.insert(known.end(), omitted_.begin(), omitted_.end());
    const std::string listing = game_ + " has " + (known.empty() ? "no rules to set" : join(known, ", "));
    throw RuleError(name,
                    fmt::format("unknown rule {}; {}", excerpt(name), did_you_mean(name, known, listing)));
}

}  // namespace arbiter
