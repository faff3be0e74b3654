#include "puzzles/zebra/zebra.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "common/random.hpp"
#include "common/text.hpp"
#include "puzzles/zebra/answer_reader.hpp"

namespace arbiter {
namespace {

using Texts = std::vector<std::string>;
using zebra::Assignment;

const std::string known_table = R"(1 yellow Norwegian water Kools fox
2 blue Ukrainian tea Chesterfield horse
3 red Englishman milk Old Gold snails
4 ivory Spaniard orange juice Lucky Strike dog
5 green Japanese coffee Parliament zebra
)";
// In the order of item_names.
constexpr Assignment known{2, 5, 4, 3, 1, 3, 5, 1, 4, 2, 5, 3, 4, 2, 1, 2, 1, 4, 3, 5, 4, 1, 2, 3, 5};

std::optional<Assignment> read(const std::string& text) {
    return zebra::last_assignment(text, zebra::find_mentions(text));
}

TEST(Zebra, HasOneSolutionAndItIsTheKnownOne) {
    EXPECT_EQ(zebra::classic_clues().size(), 14U);
    EXPECT_EQ(zebra::solve(zebra::classic_clues(), 10), std::vector{known});
    EXPECT_EQ(read(known_table), known);
}

TEST(Zebra, SolverCountsSolutionsExactly) {
    // With all else fixed, the pets may stand in any order but those that the clue forbids.
    zebra::Clues clues;
    for (int item = 0; item < 20; ++item) {
        clues.push_back({zebra::Relation::at, item, known[item]});
    }
    EXPECT_EQ(zebra::solve(clues, 1000).size(), 120U);
    clues.push_back({zebra::Relation::next_to, 20, 21});
    EXPECT_EQ(zebra::solve(clues, 1000).size(), 48U);
    clues.push_back({zebra::Relation::right_of, 20, 21});
    EXPECT_EQ(zebra::solve(clues, 1000).size(), 24U);
}

TEST(Zebra, NamesWhatIsBrokenThoughTheZebraIsRight) {
    const std::string swapped =
        replace_all(replace_all(replace_all(known_table, "dog", "@"), "fox", "dog"), "@", "fox");
    EXPECT_EQ(zebra::check(zebra::classic_clues(), swapped).broken,
              (Texts{"clue 2: spaniard must be in the same house as dog, but they are in 4 and 1",
                     "clue 10: chesterfield must be next to fox, but they are in 2 and 4"}));
    Assignment crowded = known;
    crowded[14] = 2;
    crowded[24] = 6;
    EXPECT_EQ(zebra::check(zebra::classic_clues(), zebra::format_assignment(crowded)).broken,
              (Texts{"each house has one drink, but tea and water are both in 2",
                     "zebra is in house 6, but they are 1 to 5"}));
    const std::string moved = replace_all(replace_all(known_table, " zebra", ""), "fox", "fox zebra");
    EXPECT_EQ(zebra::check(zebra::classic_clues(), moved).broken,
              Texts{"each house has one pet, but fox and zebra are both in 1"});
}

TEST(Zebra, SaysWhatItLookedFor) {
    const Finding finding = zebra::check(zebra::classic_clues(), replace_all(known_table, "water", "?"));
    EXPECT_TRUE(finding.no_answer.ends_with("never names water")) << finding.no_answer;
    std::string domains;
    for (const std::string_view name : zebra::item_names) {
        domains += fmt::format("{}=[1, 2, 3, 4, 5], ", name);
    }
    EXPECT_EQ(read(domains), std::nullopt);
    EXPECT_EQ(read(known_table + domains), known);
}

TEST(Zebra, VariantsHaveOneSolutionEach) {
    std::set<Assignment> solutions{known};
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const zebra::Clues clues = zebra::variant(seed);
        const auto found = zebra::solve(clues, 2);
        ASSERT_EQ(found.size(), 1U);
        EXPECT_EQ(zebra::broken_constraints(clues, found[0]), Texts{});
        EXPECT_TRUE(solutions.insert(found[0]).second);
        EXPECT_EQ(zebra::parse_clues(zebra::format_clues(clues)), clues);
    }
}

// Prints assignments in one way that a student might, drawn at random.
class Printer {
public:
    explicit Printer(Random& random) : random_(random), order_(zebra::items), groups_{0, 1, 2, 3, 4} {
        const std::map<std::string, Texts> spellings{
            {"orange-juice", {"orange juice", "ORANGE_JUICE", "OrangeJuice", "OJ", "orangejuice"}},
            {"old-gold", {"Old-Gold", "old\u00A0gold", "OLD_GOLD", "OldGolds"}},
            {"lucky-strike", {"Lucky Strikes", "lucky_strike", "LuckyStrike"}},
            {"snails", {"snail", "SNAILS"}},
            {"kools", {"Kool", "kools"}},
            {"englishman", {"English", "EnglishMan"}},
            {"ukrainian", {"Ukranian", "UKRAINIAN"}},
            {"norwegian", {"Norweigan", "Norwegian"}},
            {"parliament", {"Parliaments", "parliment"}},
            {"red", {"Color.RED", "colorRed", "\x1B[31mred\x1B[0m"}}};
        for (const std::string_view name : zebra::item_names) {
            const auto found = spellings.find(std::string(name));
            names_.push_back(found != spellings.end() ? random.pick(found->second) : std::string(name));
        }
        std::iota(order_.begin(), order_.end(), 0);
        random.shuffle(order_);
        random.shuffle(groups_);
    }

    std::string print(const Assignment& assignment) const {
        Texts parts;
        const auto name_in = [&](int group, int house) {
            const auto* first = assignment.begin() + group * zebra::houses;
            return names_[std::find(first, first + zebra::houses, house) - assignment.begin()];
        };
        const auto number = [&](int house) { return std::to_string(house - 1 + base_); };
        if (form_.part.find('@') != std::string::npos) {
            for (const int item : order_) {
                parts.push_back(
                    replace_all(replace_all(form_.part, "#", number(assignment[item])), "@", names_[item]));
            }
        }
        const bool by_group = form_.part.starts_with("row");
        for (int line = 0; parts.size() < zebra::houses; ++line) {
            std::string part = replace_all(form_.part, "#", number(line + 1));
            for (int place = 0; place < zebra::houses; ++place) {
                part.replace(
                    part.find('%'), 1,
                    by_group ? name_in(groups_[line], place + 1) : name_in(groups_[place], line + 1));
            }
            parts.push_back(part);
        }
        return form_.open + join(parts, form_.between) + form_.close + "\n";
    }

private:
    struct Form {
        std::string open, part, between, close;  // "@" is an item, "%" one of a row, "#" the house
    };

    Random& random_;
    Form form_ = random_.pick<Form>(
        {{"{", "@=#", ", ", "}"},
         {"Solution 1: {", "@=[#]", ", ", "} in 12 ms"},
         {"", "@ = #", "\n", ""},
         {"", "@ is in house #.", "\r\n", ""},
         {"", "#: @", "\n", ""},
         {"[", "(#, '@')", ", ", "] 3 ms"},
         {"{\n", "  \"@\": #", ",\n", "\n}"},
         {"[", "{\"name\": \"@\",\n\"house\": #}", ",\n", "]"},
         {"", "House #: %, %, %, %, %", "\n", ""},
         {"", "House #\n a: %\n b: %\n c: %\n d: %\n e: %", "\n\n", ""},
         {"{", "#=[%, %, %, %, %]", ", ", "}"},
         {"[", R"({"a": "%", "b": "%", "house": #, "c": "%", "d": "%", "e": "%"})", ", ", "]"},
         {"[", R"({"a": "%", "b": "%", "c": "%", "d": "%", "e": "%", "house": #})", ",\n", "]"},
         {"", "| % | % | % | % | % |", "\n+---+\n", ""},
         {"House 1 2 3 4 5\n", "row:\t%\t%\t%\t%\t%", "\n", ""}});
    int base_ = static_cast<int>(random_.below(2));
    Texts names_;
    std::vector<int> order_;
    std::vector<int> groups_;
};

Assignment any_assignment(Random& random) {
    Assignment assignment{};
    for (int first = 0; first < zebra::items; first += zebra::houses) {
        std::vector<int> houses{1, 2, 3, 4, 5};
        random.shuffle(houses);
        std::ranges::copy(houses, assignment.begin() + first);
    }
    return assignment;
}

TEST(Zebra, ReadsTheLastAssignmentHoweverItIsPrinted) {
    const Texts remarks{"",
                        "Took 0.031 s\n",
                        "The Norwegian drinks water. The Japanese owns the zebra.\n",
                        "Zebra found after 3 tries\n",
                        "Who owns the zebra?\n",
                        "{red=1, dog=2}\n2 solutions\n"};
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        Random random(seed);
        const Printer printer(random);
        std::string text = random.pick(remarks);
        Assignment last{};
        for (auto count = random.below(3) + 1; count > 0; --count) {
            text += printer.print(last = any_assignment(random));
        }
        text += random.pick(Texts(remarks.begin(), remarks.end() - 1));
        ASSERT_EQ(read(text), last) << "seed " << seed << "\n" << text;
    }
}

}  // namespace
}  // namespace arbiter
