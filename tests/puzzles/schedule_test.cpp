#include "puzzles/schedule/schedule.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "common/random.hpp"

namespace arbiter {
namespace {

using Texts = std::vector<std::string>;

TEST(Schedule, NamesEveryBrokenConstraint) {
    const schedule::Instance instance{.terms = 2,
                                      .max_per_term = 2,
                                      .slots = {"A", "B"},
                                      .courses = {{"P", {}, {{1, {0, 1}}}},
                                                  {"Q", {0}, {{1, {0}}, {2, {0}}}},
                                                  {"R", {}, {{1, {0}}, {2, {1}}}},
                                                  {"S", {}, {{1, {0, 1}}}}}};
    const auto broken = [&](std::string_view output, bool possible = true) {
        const Finding finding = schedule::check(instance, output, [&] { return possible; });
        return finding.no_answer.empty() ? finding.broken : Texts{"no answer"};
    };
    EXPECT_EQ(broken("P 1 A\nQ 2 A\nR 2 B\nS 1 B\nP: 7 tries\n"), Texts{});
    EXPECT_EQ(broken("P 1 A\nQ 1 A\nR 1 B\n"),
              (Texts{"Q (term 1) must come after its prerequisite P (term 1)",
                     "R is not offered in slot \"B\" of term 1", "S is not scheduled",
                     "P and Q share slot A of term 1", "term 1 has 3 courses, but at most 2 may be taken"}));
    EXPECT_EQ(broken("P 1\nQ 3 A\nR 2 B\nS 2 A\n"),
              (Texts{"P has a term but no slot", "Q is in term 3, but the terms are 1 to 2",
                     "S is not offered in term 2"}));
    EXPECT_EQ(broken("Impossible.\n"), Texts{"it says \"impossible\", but a schedule exists"});
    EXPECT_EQ(broken("P 1 A\nimpossible\n", false), Texts{});
    EXPECT_NE(broken("impossible\nP 1 A\n", false), Texts{});
    EXPECT_EQ(broken("it is not impossible\n", false), Texts{"no answer"});
}

TEST(Schedule, SolvesGeneratedPlansAndReadsThemHoweverTheyArePrinted) {
    const Texts forms{"{} {} {}\n",
                      "{}: term {}, slot {}\r\n",
                      "\"{}\": [{}, \"{}\"], ",
                      "{}=({},{}) ",
                      "{{\"course\": \"{}\",\n\"term\": {},\n\"slot\": \"{}\"}},",
                      "│ {} │ Term\u00A0{} → {} │\n"};
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const schedule::Instance instance = schedule::generate(seed, 40, false);
        ASSERT_EQ(schedule::parse_instance(schedule::format_instance(instance)), instance);
        const schedule::Timetable answer = schedule::solve(instance, 20'000).value();
        ASSERT_EQ(schedule::broken_constraints(instance, answer), Texts{}) << seed;
        std::string text = "C101 1 F\n";
        for (const auto& [course, place] : answer.placements) {
            text += fmt::format(fmt::runtime(forms[seed % forms.size()]), instance.courses[course].name,
                                place.term, place.slot);
        }
        EXPECT_EQ(schedule::read_answer(instance, text), answer) << text;
        EXPECT_TRUE(
            schedule::solve(schedule::generate(seed, 8 + static_cast<int>(seed), true)).value().impossible)
            << seed;
    }
}

bool has_schedule(const schedule::Instance& instance, schedule::Timetable& answer) {
    const auto course = static_cast<int>(answer.placements.size());
    const Texts broken = schedule::broken_constraints(instance, answer);
    if (std::ssize(broken) != std::ssize(instance.courses) - course || broken.empty()) {
        return broken.empty();
    }
    for (const auto& [term, slots] : instance.courses[course].offered) {
        for (const int slot : slots) {
            answer.placements[course] = {term, instance.slots[slot]};
            if (has_schedule(instance, answer)) {
                return true;
            }
            answer.placements.erase(course);
        }
    }
    return false;
}

TEST(Schedule, SolverAgreesWithTryingEverything) {
    std::map<bool, int> outcomes;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        Random random(seed);
        schedule::Instance instance{.terms = 4, .max_per_term = 2, .slots = {"A", "B", "C"}};
        for (int index = 0; index < 7 + static_cast<int>(seed % 2); ++index) {
            schedule::Offering& course =
                instance.courses.emplace_back(schedule::Offering{fmt::format("K{}", index)});
            for (int count = 0; count < 3; ++count) {
                course.offered[1 + static_cast<int>(random.below(4))].insert(
                    static_cast<int>(random.below(3)));
            }
            if (index > 0 && random.below(3) == 0) {
                course.prerequisites = {static_cast<int>(random.below(index))};
            }
        }
        schedule::Timetable tried;
        const schedule::Timetable answer = schedule::solve(instance).value();
        ASSERT_EQ(!answer.impossible, has_schedule(instance, tried)) << seed;
        EXPECT_TRUE(answer.impossible || schedule::broken_constraints(instance, answer).empty());
        ++outcomes[answer.impossible];
    }
    EXPECT_GT(std::min(outcomes[true], outcomes[false]), 100);
}

}  // namespace
}  // namespace arbiter
