#include "harness/config/config.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "common/config_keys.hpp"
#include "common/encoding.hpp"
#include "common/random.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/suites/suite_kind.hpp"
#include "tests/common/support.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

Config load(const std::string& bytes) {
    const support::Folder folder;
    write_file(folder.path() / "a.yaml", bytes);
    return prepare_config(parse_config(folder.path() / "a.yaml"), 0);
}

// `keys` come on line 5.
std::string with_suite(const std::string& keys, const std::string& game = "nim") {
    return "tasks:\n  - game: " + game + "\n    suites:\n      - name: s\n        " + keys + "\n";
}

Suite suite_of(const std::string& keys) {
    return load(with_suite(keys)).tasks.at(0).suites.at(0);
}

void expect_refusal(const std::string& text, const std::string& start) {
    const std::string message = support::refusal([&] { load(text); });
    EXPECT_NE(message.find("/a.yaml:" + start), std::string::npos) << message << "\nwanted " << start;
}

const char* const full = R"(Title: Caf)"
                         "\u00E9"
                         R"( Nim
build_limits: {time: 1 min}
tasks:
  - name: coins
    game: NIM
    rules: {Max_Take: 010}
    files: nim.*
    interface: Protocol
    fresh_process: yes
    max_timeouts: 2
    limits: {move_time: 100ms, memory: 64 MB}
    suites:
      - &usual {name: a, n: [12-13, 3, 12], seat: Both, opponent: Minimax:3, repeat: 2, points: 2.5}
      - name: b
        <<: *usual
        limits: {time: 2 s}
        scoring: All or nothing
        hidden: true
        max_timeouts: 9
)";

TEST(Config, ReadsEveryKey) {
    const Config config = load(full);
    EXPECT_EQ(config.title, "Caf\u00E9 Nim");
    EXPECT_EQ(config.build_limits.time, 60s);
    EXPECT_EQ(config.build_limits.memory, gibibyte);
    EXPECT_EQ(config.warnings, Texts{});
    const Task& task = config.tasks.at(0);
    const auto& played = std::get<GameTask>(task.kind);
    EXPECT_EQ(played.game.name, "nim");
    EXPECT_EQ(played.game.rules, (Rules{{"max_take", "10"}, {"last_coin", "loses"}}));
    EXPECT_EQ(task.files, Texts{"nim.*"});
    EXPECT_EQ(task.interface, "protocol");
    EXPECT_TRUE(played.fresh_process);
    EXPECT_EQ(task.suites.at(0).limits.time, std::nullopt);
    EXPECT_EQ(task.suites.at(0).max_timeouts, 2);
    const Suite& suite = task.suites.at(1);
    EXPECT_EQ(suite.name, "b");
    EXPECT_EQ(suite.starts, (Texts{"12 10", "13 10", "3 3"}));
    EXPECT_EQ(suite.seats, (std::vector{Seat::first, Seat::second}));
    EXPECT_EQ(suite.kind->opponent(), "minimax:3");
    EXPECT_EQ(suite.repeat, 2);
    EXPECT_EQ(suite.points, 2.5);
    EXPECT_EQ(suite.limits.time, 2s);
    EXPECT_EQ(suite.limits.move_time, 100ms);
    EXPECT_EQ(suite.limits.memory, 64 * mebibyte);
    EXPECT_EQ(suite.scoring, Scoring::all_or_nothing);
    EXPECT_TRUE(suite.hidden);
    EXPECT_EQ(suite.max_timeouts, 9);
}

TEST(Config, FillsInDefaults) {
    const Config config = load("tasks: [{game: tictactoe, suites: [{}]}]");
    const Suite& suite = config.tasks.at(0).suites.at(0);
    EXPECT_EQ(config.title + "/" + config.tasks[0].name + "/" + suite.name, "a/tictactoe/suite-1");
    EXPECT_EQ(suite.starts, Texts{"......... X"});
    EXPECT_EQ(suite.limits.time, 1s);
    EXPECT_EQ(suite.points, 1);
    EXPECT_FALSE(config.languages.empty());
    EXPECT_EQ(suite_of("n: 4\n        limits: {move_time: 5s}").limits.time, std::nullopt);
}

TEST(Config, ReadsTheSameHoweverItWasSaved) {
    for (const TextFormat& format :
         {TextFormat{"UTF-8", true, "\r\n"}, TextFormat{"UTF-16LE", true, "\r\n"},
          TextFormat{"UTF-16BE", false, "\n"}, TextFormat{"Windows-1252", false, "\r"}}) {
        EXPECT_EQ(load(encode_text(full, format)).text, full);
    }
    EXPECT_EQ(load(replace_all(full, " ", "\u00A0")).tasks.at(0).suites.size(), 2);
    EXPECT_EQ(load(std::string("---\n") + full + "\t\n---\n\x1A").tasks.at(0).suites.size(), 2);
}

TEST(Config, EverySpellingOfRangesGivesEachStartOnceInOrder) {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        Texts items;
        Texts expected;
        for (auto left = 1 + random.below(4); left > 0; --left) {
            const auto first = 3 + random.below(40);
            const auto last = first + random.below(8);
            const std::string joiner = random.pick(Texts{"..", " .. ", "-", " - ", "...", " to ", "\u2013"});
            items.push_back(first == last ? fmt::format("{:03}", first)
                                          : fmt::format("{}{}{}", first, joiner, last));
            for (auto n = first; n <= last; ++n) {
                if (const auto start = fmt::format("{} 3", n); std::ranges::count(expected, start) == 0) {
                    expected.push_back(start);
                }
            }
        }
        const std::string n = round % 2 == 0 ? "[" + join(items, ", ") + "]" : join(items, ", ");
        ASSERT_EQ(suite_of("seat: both\n        n: " + n).starts, expected) << n;
    }
}

TEST(Config, RefusesASuiteWhoseEveryStartIsLost) {
    expect_refusal(with_suite("n: [5, 13]"),
                   "4: every game of suite \"s\" is lost under best play, so any legal program would earn "
                   "its points; did you mean \"seat: second\"?");
    expect_refusal(with_suite("n: 12\n        seat: second"), "4: every game");
    for (const char* keys : {"seat: second", "seat: both", "n: 12..13"}) {
        EXPECT_EQ(load(with_suite(keys)).warnings, Texts{}) << keys;
    }
}

TEST(Config, NamesTheLineOfABadSuite) {
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {"oponent: random", "unknown key \"oponent\"; did you mean \"opponent\"?"},
             {"Name: t", "duplicate key \"Name\"; it is also on line 4"},
             {"limits: {time:1s}", "unknown key \"time:1s\"; put a space after the colon"},
             {"n: 9..4", "the range \"9..4\" runs backward"},
             {"n: []", "n is empty"},
             {"n:", "n is empty"},
             {"n: 4..", "\"4..\" is not a size"},
             {"n: -4", "\"-4\" is not a size"},
             {"n: 4,100", "\"4,100\" is not a size"},
             {"n: 0..9", "N must be from 1 to 1,000,000"},
             {"n: 4..9223372036854775807", "N must be from 1 to 1,000,000"},
             {"n: [1..1000000, 1]", "too many games"},
             {"limits: {time: 1}", "time: \"1\" has no unit"},
             {"limits: {time: 0s}", "time must be from 1 ms"},
             {"limits: {memory: 256}", "memory: \"256\" has no unit"},
             {"limits: 1s", "limits: expected keys and values"},
             {"repeat: 0", "repeat: expected a whole number from 1"},
             {"points: -1", "points must be from 0"},
             {"points: nan", "points: expected a number"},
             {"points:", "points: expected a number"},
             {"hidden: maybe", "hidden: expected true or false"},
             {"seat: frist", "seat: this game has no seat \"frist\"; did you mean \"first\"?"},
             {"strict: true", "strict is only for a suite with \"prove: true\""},
             {"prove: maybe", "prove: expected true or false"},
             {"tests: a", "unknown key \"tests\""},
             {"opponent: minimax", "\"minimax\" needs a depth"}}) {
        expect_refusal(with_suite(keys), "5: " + message);
    }
}

TEST(Config, NamesTheLineOfABadTask) {
    expect_refusal("", "1: the key \"tasks\" is missing");
    expect_refusal("title: x\ntasks:\n", "2: a config needs at least one task");
    expect_refusal("tasks:\n- game: nim\n  suites: []",
                   "3: a task needs at least one suite, or a tournament");
    expect_refusal(with_suite("", "chess"), "2: unknown game \"chess\"");
    expect_refusal(with_suite("", "fibonacci-nim"), "4: fibonacci-nim needs n");
    expect_refusal(with_suite("n: 3", "tictactoe"), "5: tictactoe has no n");
    expect_refusal(with_suite("", "nim\n    rules:\n      last_coin: wins\n      max_take: 0"),
                   "5: max_take must");
    expect_refusal(with_suite("", "tictactoe\n    rules: {rows: 15, columns: 15, line: 5}"),
                   "5: optimal cannot play");
    expect_refusal(with_suite("", "nim\n    name: a/b"), "3: \"a/b\" cannot name a task");
    expect_refusal(with_suite("", "nim\n    files: ../x"), "3: files: ");
    expect_refusal(with_suite("\n      - name: S"), "6: duplicate suite name \"S\"; it is also on line 4");
    expect_refusal(with_suite("\n  - {game: nim, suites: [{}]}"), "6: duplicate task name");
    expect_refusal("tasks: [{game: nim, suites: [&s {n: 4, repeat: 900000}, *s, *s]}]", "1: too many games");
}

TEST(Config, ASwitchChoosesTheKindOfSuite) {
    EXPECT_EQ(suite_of("n: 4\n        prove: true").kind->type_name, "proof");
    EXPECT_EQ(suite_of("n: 4\n        prove: false").kind->type_name, "games");
    expect_refusal(with_suite("prove: true\n        repeat: 2"),
                   "6: repeat means nothing in a proof, which tries every reply");
}

TEST(Config, ParsingOpensAndRunsNothingThatTheConfigNames) {
    const support::Folder folder;
    write_file(folder.path() / "rules.py", "not a program (");
    for (const auto& [task, problem] : std::map<std::string, std::string>{
             {"game: own, rules_program: rules.py, suites: [{n: 3}]", "rules.py"},
             {"judge: {program: gone.py, convention: kattis}, suites: [{tests: gone}]", "cannot read"},
             {"puzzle: course-schedule, suites: [{instances: gone}]", "cannot read"},
             {"game: connect-four, suites: [{opponent: random, expect: win, openings: {count: 99, moves: "
              "1}}]",
              "this board has"}}) {
        write_file(folder.path() / "a.yaml", "tasks: [{" + task + "}]");
        const Config parsed = parse_config(folder.path() / "a.yaml");
        EXPECT_TRUE(parsed.tasks.at(0).suites.at(0).starts.empty());
        EXPECT_NE(support::refusal([&] { prepare_config(parsed, 0); }).find(problem), std::string::npos)
            << task;
    }
}

TEST(Config, AKeyThatIsNotInItsTableCannotBeRead) {
    const ConfigMap map(parse_yaml("a: 1", "a.yaml"), {{"a", KeyType::integer, "", 0, 5}});
    EXPECT_EQ(map.get<int>("a"), 1);
    EXPECT_THROW(map.find("b"), std::logic_error);
}

TEST(Config, RefusesWhatIsNotOneSmallYamlDocument) {
    expect_refusal("title: a\n---\ntitle: b", "2: a second document");
    expect_refusal("tasks:\n\t- game: nim", "2: indent with spaces");
    expect_refusal("title: [a\n", "1: this is not valid YAML");
    expect_refusal("```yaml\ntitle: a", "1: this is not valid YAML: unknown token, near \"```yaml\"");
    expect_refusal(",", "1: this is not valid YAML");
    expect_refusal("title: a\n\x04", "2: this is not plain text");
    expect_refusal("tasks: &a [*a]", "1: an alias stands inside");
    expect_refusal(std::string(100, '[') + std::string(100, ']'), "1: values are nested");
    expect_refusal(std::string(largest_yaml_file + 1, '#'), "1: the file is over the limit of 1 MiB");
    std::string bomb = "[&a0 x";
    for (int level = 0; level < 60; ++level) {
        bomb += fmt::format(", &a{1} [*a{0}, *a{0}]", level, level + 1);
    }
    expect_refusal(bomb + "]", "1: the aliases expand");

    const support::Folder folder;
    EXPECT_TRUE(support::refusal([&] { parse_config(folder.path()); }).ends_with("Is a directory"));
    EXPECT_TRUE(
        support::refusal([&] { parse_config(folder.path() / "x"); }).ends_with("No such file or directory"));
}

TEST(Config, ADamagedFileLoadsOrIsRefusedWithALine) {
    Random random(3);
    const std::string_view noise = " \n\t:,-[]{}&*!|>'\"#?%0\xFF";
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
        std::string text = full;
        text.replace(random.below(text.size()), random.below(4), 1, noise[random.below(noise.size())]);
        const std::string message = support::refusal([&] { load(text); });
        if (message != "(accepted)") {
            ++refused;
            ASSERT_NE(message.find("/a.yaml:"), std::string::npos) << message;
            ASSERT_EQ(message.find("/a.yaml:"), message.rfind("/a.yaml:")) << message;
        }
    }
    EXPECT_GT(refused, 250);
}

}  // namespace
}  // namespace arbiter
