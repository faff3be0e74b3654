#include <gtest/gtest.h>

#include "common/config_keys.hpp"
#include "common/random.hpp"
#include "puzzles/schedule/schedule.hpp"
#include "puzzles/zebra/zebra.hpp"
#include "tests/common/support.hpp"

namespace arbiter {

// The YAML parser belongs to the harness, so these tests build their nodes directly.
class YamlBuilder {
public:
    static YamlNode value(const std::string& key, const std::string& text) {
        YamlNode node = map(key, {});
        node.kind_ = YamlNode::Kind::scalar;
        node.text_ = text;
        return node;
    }

    static YamlNode map(const std::string& key, std::vector<YamlNode> entries) {
        YamlNode node;
        node.kind_ = YamlNode::Kind::map;
        node.file_ = std::make_shared<const std::string>("config.yaml");
        node.key_ = key;
        *node.children_ = std::move(entries);
        return node;
    }
};

namespace {

using support::refusal;
using Texts = std::vector<std::string>;
using Parameters = std::map<std::string, std::string>;
using Yaml = YamlBuilder;

// Every path holds one plan, whose only course is its own prerequisite.
struct Cases final : CaseList {
    Cases(std::string_view puzzle_name, std::vector<YamlNode> suite) {
        const Puzzle& puzzle = *find_puzzle(puzzle_name);
        puzzle.read_cases(ConfigMap(Yaml::map("suites", std::move(suite)), puzzle.suite_keys()), *this);
    }

    void add(const YamlNode& /*place*/, const std::string& name, PuzzleCase puzzle_case) override {
        names.push_back(name);
        all.push_back(std::move(puzzle_case));
    }
    std::vector<File> load_files(const YamlNode& /*path*/) override {
        return {{"plans/loop", "loop.yaml", plan}};
    }
    void warn(const YamlNode& /*place*/, const std::string& warning) override { warnings.push_back(warning); }

    YamlNode plan = Yaml::map(
        "",
        {Yaml::value("terms", "2"), Yaml::value("slots", "A"),
         Yaml::map("courses", {Yaml::value("name", "CSC 110"), Yaml::value("prerequisites", "csc 110")})});
    Texts names;
    std::vector<PuzzleCase> all;
    Texts warnings;
};

bool is_right(const Finding& finding) {
    return finding.no_answer.empty() && finding.broken.empty();
}

TEST(EveryPuzzle, AcceptsItsOwnAnswerAndNoOther) {
    Texts names;
    for (const Puzzle* puzzle : all_puzzles()) {
        names.push_back(puzzle->name());
        EXPECT_EQ(find_puzzle(puzzle->name()), puzzle);
        EXPECT_GE(puzzle->revision(), 1);
        const std::string instance = puzzle->generate({}, 1);
        EXPECT_EQ(puzzle->generate({}, 1), instance);
        EXPECT_TRUE(is_right(puzzle->check({}, instance, puzzle->solve(instance))));
        EXPECT_FALSE(is_right(puzzle->check({}, instance, puzzle->solve(puzzle->generate({}, 2)))));
        EXPECT_NE(puzzle->check({}, instance, "").no_answer, "");
        EXPECT_THROW(puzzle->solve("no instance"), InputError);
    }
    EXPECT_EQ(names, (Texts{"zebra", "course-schedule"}));
    EXPECT_EQ(find_puzzle("nim"), nullptr);
}

// Records store cases, so their names, texts and parameters must not change.
TEST(PuzzleCases, OfZebra) {
    const Cases classic("zebra", {});
    ASSERT_EQ(classic.names, Texts{"the classic puzzle"});
    EXPECT_EQ(zebra::parse_clues(classic.all[0].text), zebra::classic_clues());
    EXPECT_EQ(classic.all[0].parameters, Parameters{});

    const Cases variants("zebra", {Yaml::value("variants", "2")});
    ASSERT_EQ(variants.names, (Texts{"variant 1", "variant 2"}));
    EXPECT_EQ(variants.all[1].text, "");
    EXPECT_EQ(variants.all[1].parameters, Parameters{});
    EXPECT_THROW(Cases("zebra", {Yaml::value("variants", "0")}), InputError);
}

TEST(PuzzleCases, OfSchedules) {
    const Cases cases("course-schedule",
                      {Yaml::value("instances", "plans"),
                       Yaml::map("generate", {Yaml::value("count", "2"), Yaml::value("impossible", "1")})});
    ASSERT_EQ(cases.names, (Texts{"plans/loop", "plan 1 of 40 courses", "plan 2 of 40 courses"}));
    EXPECT_EQ(cases.warnings, Texts{"loop.yaml has no schedule, so only \"impossible\" passes"});
    EXPECT_EQ(cases.all[0].parameters, Parameters{});
    EXPECT_EQ(cases.all[1].parameters, (Parameters{{"courses", "40"}}));
    EXPECT_EQ(cases.all[2].parameters, (Parameters{{"courses", "40"}, {"impossible", "true"}}));

    const Puzzle& puzzle = *find_puzzle("course-schedule");
    for (const PuzzleCase& plan : cases.all) {
        const std::string instance = plan.text.empty() ? puzzle.generate(plan, 1) : plan.text;
        EXPECT_TRUE(is_right(puzzle.check(plan, instance, puzzle.solve(instance))));
        EXPECT_EQ(is_right(puzzle.check(plan, instance, "impossible")), &plan != &cases.all[1]);
    }
    const PuzzleCase small{.parameters = {{"courses", "8"}}};
    const PuzzleCase given{puzzle.generate(small, 1)};
    EXPECT_EQ(schedule::parse_instance(given.text).courses.size(), 8U);
    EXPECT_FALSE(is_right(puzzle.check(given, given.text, "impossible")));
}

TEST(PuzzleCases, KeepTheGeneratorsBounds) {
    const auto refusal_of = [](const std::vector<YamlNode>& keys) {
        return refusal([&] { Cases("course-schedule", {Yaml::map("generate", keys)}); });
    };
    const YamlNode count = Yaml::value("count", "3");
    EXPECT_EQ(refusal_of({}), "config.yaml:1: the key \"count\" is missing");
    EXPECT_NE(refusal_of({count, Yaml::value("courses", "7")}).find("from 8 to 200"), std::string::npos);
    EXPECT_NE(refusal_of({count, Yaml::value("impossible", "4")}).find("from 0 to 3"), std::string::npos);
}

TEST(Puzzles, NoJunkPassesOrThrows) {
    const schedule::Instance instance = schedule::generate(1, 8, false);
    const Texts pieces{"red", "old", "orange ", "C101", " A", "1", "-", "99999999999999999999",
                       "\n",  "=",   "\x1B[",   "\xFF", ".",  " "};
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        Random random(seed);
        std::string text;
        while (random.below(100) != 0) {
            text += random.pick(pieces);
        }
        EXPECT_NE(zebra::check(zebra::classic_clues(), text).no_answer, "");
        const Finding finding = schedule::check(instance, text, [] { return true; });
        EXPECT_TRUE(!finding.no_answer.empty() || !finding.broken.empty());
    }
}

}  // namespace
}  // namespace arbiter
