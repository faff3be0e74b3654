#include "harness/store/keys.hpp"

#include <gtest/gtest.h>

#include <set>

#include "common/digest.hpp"
#include "common/serialize.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/suites/kinds.hpp"
#include "tests/common/support.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

Task pile_task() {
    return {.name = "pile",
            .kind = GameTask{{.name = "nim", .rules = {{"max_take", "3"}}}},
            .suites = {{.name = "small",
                        .kind = games_against("optimal"),
                        .starts = {"4 3", "5 3"},
                        .seats = {Seat::second},
                        .limits = {.time = Duration(5000)},
                        .points = 10,
                        .hidden = true}}};
}

GameTask& game_of(Task& task) {
    return std::get<GameTask>(task.kind);
}

std::string key_after(void (*change)(Task&, Suite&)) {
    Task task = pile_task();
    change(task, task.suites[0]);
    return suite_key(task, task.suites[0], 1);
}

// The key of a config's first suite.
std::string key_of(const std::string& yaml) {
    const support::Folder folder;
    write_file(folder.path() / "a.yaml", "tasks: [{" + yaml + "}]");
    const Task task = prepare_config(parse_config(folder.path() / "a.yaml"), 1).tasks.at(0);
    return suite_key(task, task.suites.at(0), 1);
}

Lineup lineup() {
    return {.game = {"nim"},
            .rules = {.starts = {"4 3"}, .limits = {.time = 1s}},
            .seed = 1,
            .entrants = {{"ada", "k"}, {"ref:random"}}};
}

// The facts are written out here, so that each value can be checked with sha256sum. If one of these fails,
// every stored result of its kind would be played again: mend the code, and leave the test alone.
TEST(Keys, AreTheHashesOfTheseFacts) {
    EXPECT_EQ(key_of("game: nim, fresh_process: false, suites: [{n: 4}]"),
              sha256("suite 5:games\ngame 3:nim\nseed 1:1\nstart 3:4 3\ntime 7:1000000\nseat 5:first\n"));
    EXPECT_EQ(
        key_of("game: nim, rules: {max_take: 2}, fresh_process: true, max_timeouts: 4, suites: [{n: 4..5, "
               "seat: both, repeat: 2, opponent: random, expect: draw, "
               "limits: {move_time: 1s, idle: 2s, memory: 1MiB, output: 3B, scratch: 4B, processes: 5, "
               "threads: 6}}]"),
        sha256("suite 5:games\ngame 3:nim\nfresh process 4:true\nrule 10:max_take=2\nseed 1:1\nstart 3:4 "
               "2\nstart 3:5 2\nrepeat 1:2\nmax timeouts 1:4\n"
               "move time 7:1000000\nidle 7:2000000\nmemory 7:1048576\noutput 1:3\nscratch 1:4\nprocesses "
               "1:5\nthreads 1:6\nseat 5:first\nseat 6:second\nopponent 6:random\nexpect 4:draw\n"));
    EXPECT_EQ(
        key_of("game: tictactoe, suites: [{prove: true, budget: 300s, strict: true, max_positions: 7}]"),
        sha256("suite 5:proof\ngame 9:tictactoe\nfresh process 4:true\nseed 1:1\nstart 11:......... "
               "X\nbudget 9:300000000\ntime "
               "7:1000000\nseat "
               "5:first\nstrict 4:true\nmax positions 1:7\n"));
    EXPECT_EQ(
        key_of("puzzle: course-schedule, suites: [{generate: {count: 1, courses: 8}}]"),
        sha256("suite 6:puzzle\npuzzle 15:course-schedule\nseed 1:1\nstart 19:plan 1 of 8 courses\ntime "
               "7:1000000\nseat 5:first\ncase 19:plan 1 of 8 courses\nparameter 9:courses=8\n"));
    EXPECT_EQ(key_after([](Task& task, Suite&) {
                  task.kind = GameTask{
                      {"own", {{"a", "b"}}, RulesProgram{.bundle = {.digest = "d"}, .solved = true}}};
              }),
              sha256("suite 5:games\ngame 3:own\nfresh process 4:true\nrule 3:a=b\nrules program 1:d\nsolved "
                     "4:true\nseed "
                     "1:1\nstart 3:4 3\nstart 3:5 3\ntime 4:5000\nseat 6:second\n"));
    EXPECT_EQ(
        key_after([](Task& task, Suite& suite) {
            task.kind = JudgeTask{{Convention::testlib,
                                   {.digest = "i"},
                                   Bundle{.digest = "c"},
                                   {"x"},
                                   {.time = 1s},
                                   0.5,
                                   true}};
            suite = {.kind = make_suite_kind("judge"), .starts = {"1"}};
            suite.kind->load(to_msgpack(std::map<std::string, JudgeTest>{{"1", {"/any/1.in", "", "t"}}}));
        }),
        sha256(
            "suite 5:judge\nconvention 7:testlib\ninteractor 1:i\nchecker 1:c\nargument 1:x\nshow messages "
            "4:true\npass score 3:0.5\njudge time 7:1000000\nseed 1:1\nstart 1:1\ntest 1:1\ndigest 1:t\n"));
    EXPECT_EQ(games_key(lineup()),
              "tournament/" + sha256("game 3:nim\nseed 1:1\nstart 3:4 3\ntime 7:1000000\n"));
    EXPECT_EQ(match_key(lineup(), std::array{0, 1}, 0), sha256("ada/k/ref:random//0"));
    EXPECT_EQ(program_key({.interface = "protocol", .key = "k"}, "landlock"),
              sha256("k protocol landlock 0 1 0 3"));
}

TEST(Keys, LeaveOutWhatIsAtItsDefault) {
    EXPECT_EQ(key_of("game: nim, suites: [{n: 4}]"),
              key_of("game: nim, rules: {max_take: 3}, suites: [{n: 4, opponent: optimal, repeat: 1, limits: "
                     "{memory: 256MiB}}]"));
    // As when a game gains a rule that a record does not list.
    EXPECT_EQ(key_after([](Task&, Suite&) {}),
              key_after([](Task& task, Suite&) { game_of(task).game.rules["last_coin"] = "loses"; }));
}

TEST(Keys, ARevisionChangesJustWhatItJudged) {
    const std::string original = key_after([](Task&, Suite&) {});
    EXPECT_NE(original, key_after([](Task& task, Suite&) { game_of(task).revision = 2; }));
    EXPECT_NE(original, key_after([](Task&, Suite& suite) {
                  suite.kind->load(to_msgpack(nlohmann::json{{"opponent_revision", 2}}));
              }));
    EXPECT_NE(key_after([](Task& task, Suite&) { task.kind = PuzzleTask{"zebra", 1}; }),
              key_after([](Task& task, Suite&) { task.kind = PuzzleTask{"zebra", 2}; }));

    Lineup revised = lineup();
    revised.rules.revisions["ref:random"] = 2;
    Lineup original_lineup = lineup();
    for (Lineup* each : {&revised, &original_lineup}) {
        each->entrants.push_back({"ref:greedy"});
    }
    const std::array against_random{0, 1};
    const std::array against_greedy{0, 2};
    EXPECT_NE(match_key(revised, against_random, 0), match_key(original_lineup, against_random, 0));
    EXPECT_EQ(match_key(revised, against_greedy, 0), match_key(original_lineup, against_greedy, 0));
    revised.entrants.pop_back();
    EXPECT_EQ(games_key(revised), games_key(lineup()));
    EXPECT_NE(lineup_key(revised), lineup_key(lineup()));
    revised.revision = 2;
    EXPECT_NE(games_key(revised), games_key(lineup()));
}

TEST(Keys, ChangeWithAllThatDecidesAVerdictAndNothingElse) {
    const std::string original = key_after([](Task&, Suite&) {});
    EXPECT_EQ(original, key_after([](Task& task, Suite& suite) {
                  task.name = suite.name = "renamed";
                  suite.points = 3;
                  suite.scoring = Scoring::all_or_nothing;
                  suite.hidden = false;
              }));
    const std::vector<std::string> keys{
        original,
        suite_key(pile_task(), pile_task().suites[0], 2),
        key_after([](Task& task, Suite&) { game_of(task).game.name = "fibonacci-nim"; }),
        key_after([](Task& task, Suite&) { game_of(task).game.rules["max_take"] = "4"; }),
        key_after([](Task& task, Suite&) { game_of(task).fresh_process = false; }),
        key_after([](Task&, Suite& suite) { std::swap(suite.starts[0], suite.starts[1]); }),
        key_after([](Task&, Suite& suite) { suite.seats = {Seat::first}; }),
        key_after([](Task&, Suite& suite) { suite.kind = games_against("random"); }),
        key_after([](Task&, Suite& suite) { suite.repeat = 2; }),
        key_after([](Task&, Suite& suite) { suite.max_timeouts = 6; }),
        key_after([](Task&, Suite& suite) { suite.limits.time = Duration(5001); }),
        key_after([](Task&, Suite& suite) { suite.limits.memory += 1; }),
        key_after([](Task&, Suite& suite) { suite.budget = 9s; }),
        key_after([](Task&, Suite& suite) { suite.seed = 3; }),
        program_key({.key = "a"}, "none"),
        program_key({.key = "b"}, "none"),
        program_key({.key = "a"}, "landlock"),
        program_key({.key = "a", .program = {.startup = Duration(1)}}, "none"),
        program_key({.key = "a", .program = {.time_factor = 2}}, "none"),
        program_key({.key = "a", .program = {.memory_allowance = 1}}, "none"),
    };
    EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), keys.size());
}

}  // namespace
}  // namespace arbiter
