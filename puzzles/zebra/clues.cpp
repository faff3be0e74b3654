#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "common/error.hpp"
#include "common/text.hpp"
#include "puzzles/zebra/answer_reader.hpp"

namespace arbiter::zebra {
namespace {

constexpr std::array<std::string_view, 4> relation_names{"same", "right-of", "next-to", "at"};

constexpr std::string_view classic_text = R"(same englishman red
same spaniard dog
same coffee green
same ukrainian tea
right-of green ivory
same old-gold snails
same kools yellow
at milk 3
at norwegian 1
next-to chesterfield fox
next-to kools horse
same lucky-strike orange-juice
same japanese parliament
next-to norwegian blue
)";

template <typename Names>
int index_in(const Names& names, const std::string& word, std::string_view kind) {
    const auto* found = std::ranges::find(names, word);
    if (found == names.end()) {
        throw InputError("{} is not {} of the zebra puzzle", excerpt(word), kind);
    }
    return static_cast<int>(found - names.begin());
}

Clue parse_clue(const std::vector<std::string>& words) {
    constexpr std::array<std::string_view, houses> house_names{"1", "2", "3", "4", "5"};
    const auto relation = static_cast<Relation>(index_in(relation_names, words[0], "a kind of clue"));
    if (words.size() != 3) {
        throw InputError("a clue has three words, as in \"same spaniard dog\"");
    }
    return {relation, index_in(item_names, words[1], "an item"),
            relation == Relation::at ? index_in(house_names, words[2], "a house") + 1
                                     : index_in(item_names, words[2], "an item")};
}

std::string describe_breach(const Clue& clue, const Assignment& assignment) {
    const std::string_view item = item_names[clue.item];
    if (clue.relation == Relation::at) {
        return fmt::format("{} must be in house {}, but is in {}", item, clue.other, assignment[clue.item]);
    }
    constexpr std::array wording{"in the same house as", "directly right of", "next to"};
    return fmt::format("{} must be {} {}, but they are in {} and {}", item,
                       wording.at(static_cast<std::size_t>(clue.relation)), item_names[clue.other],
                       assignment[clue.item], assignment[clue.other]);
}

}  // namespace

Clues classic_clues() {
    return parse_clues(classic_text);
}

bool holds(const Clue& clue, const Assignment& assignment) {
    const int house = assignment[clue.item];
    const int other = clue.relation == Relation::at ? clue.other : assignment[clue.other];
    return clue.relation == Relation::right_of  ? house == other + 1
           : clue.relation == Relation::next_to ? std::abs(house - other) == 1
                                                : house == other;
}

std::string format_clues(const Clues& clues) {
    std::string text;
    for (int item = 0; item < items; ++item) {
        text += item % houses == 0 ? fmt::format("group {}", group_names[group_of(item)]) : "";
        text += fmt::format(" {}{}", item_names[item], item % houses == houses - 1 ? "\n" : "");
    }
    for (const Clue& clue : clues) {
        text += fmt::format(
            "{} {} {}\n", relation_names.at(static_cast<std::size_t>(clue.relation)), item_names[clue.item],
            clue.relation == Relation::at ? std::to_string(clue.other) : std::string(item_names[clue.other]));
    }
    return text;
}

Clues parse_clues(std::string_view text) {
    Clues clues;
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        const std::vector<std::string> words = split_words(lower_case(line));
        blame(fmt::format("line {}", number), [&] {
            if (!words.empty() && words[0] != "group") {
                clues.push_back(parse_clue(words));
            }
        });
    }
    return clues;
}

std::string format_assignment(const Assignment& assignment) {
    std::string text;
    for (int item = 0; item < items; ++item) {
        text += fmt::format("{} = {}\n", item_names[item], assignment[item]);
    }
    return text;
}

std::vector<std::string> broken_constraints(const Clues& clues, const Assignment& assignment) {
    std::vector<std::string> broken;
    for (int item = 0; item < items; ++item) {
        const int house = assignment[item];
        if (house < 1 || house > houses) {
            broken.push_back(fmt::format("{} is in house {}, but they are 1 to 5", item_names[item], house));
            continue;
        }
        for (int earlier = item - item % houses; earlier < item; ++earlier) {
            if (assignment[earlier] == house) {
                broken.push_back(fmt::format("each house has one {}, but {} and {} are both in {}",
                                             group_names[group_of(item)], item_names[earlier],
                                             item_names[item], house));
                break;
            }
        }
    }
    for (std::size_t place = 0; place < clues.size(); ++place) {
        if (!holds(clues[place], assignment)) {
            broken.push_back(
                fmt::format("clue {}: {}", place + 1, describe_breach(clues[place], assignment)));
        }
    }
    return broken;
}

Finding check(const Clues& clues, std::string_view output) {
    const std::vector<Mention> mentions = find_mentions(output);
    if (const auto assignment = last_assignment(output, mentions)) {
        return {.broken = broken_constraints(clues, *assignment)};
    }
    std::vector<std::string> unnamed;
    for (int item = 0; item < items; ++item) {
        if (std::ranges::count(mentions, item, &Mention::item) == 0) {
            unnamed.emplace_back(item_names[item]);
        }
    }
    const bool names_some = !unnamed.empty() && !mentions.empty();
    return {.no_answer =
                "a house for each of the 25 items, all in one list: as a map ({red=3, dog=4, ...}), as "
                "\"red = 3\" lines, as JSON, or as a table by house" +
                (names_some ? ". The output never names " + join(unnamed, ", ") : "")};
}

}  // namespace arbiter::zebra
