// Each user of the supervisor, with real children.

#include <gmock/gmock.h>

#include "common/error.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/messages/messages.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Program shell(const std::string& script) {
    return {.command = {"/bin/sh", "-c", script, "sh"}};
}

JobResult judged(const std::string& judge, const std::string& player) {
    const TemporaryFolder folder;
    write_file(folder.path() / "1.in", "21\n");
    const JudgeTests tests{
        {.interactor = {.program = shell(judge), .digest = "judge"}, .limits = {.time = 5s, .idle = 200ms}},
        {{"one", {folder.path() / "1.in"}}}};
    return run_job(
        CaseJob{tests, shell(player), {.time = 5s, .idle = 100ms, .output = 1000}, {{.start = "one"}}},
        SandboxMode::none);
}

TEST(Judge, RulesOnWhatThePlayerWroteBeforeAnyFault) {
    const std::string judge =
        R"(cat "$1"; read x; echo no > "$3/teammessage.txt"; [ "$x" = 42 ] && exit 42; exit 43)";
    const auto message = [&](const std::string& player) {
        return message_of(nullptr, judged(judge, player).games.at(0));
    };
    EXPECT_EQ(judged(judge, "read n; echo $((2 * n))").games.at(0).transcript, "> 21\n< 42\n");
    EXPECT_EQ(message("read n; echo 42"), "");
    EXPECT_EQ(message("echo 41; exit 3"), "one: was rejected by the judge: no");
    EXPECT_EQ(message("echo 42; exit 3"), "one: exited with status 3");
    EXPECT_EQ(message("exit 3"), "one: exited with status 3");
    EXPECT_EQ(message("printf %2000s"), "one: wrote more than 1,000 bytes of output");
    EXPECT_EQ(message("echo 42; exec sleep 9"),
              "one: sat idle instead of exiting when the judge had finished");
    EXPECT_EQ(message("read n; printf 42; read n"),
              "one: wrote \"42\" with no newline after it, and then sat idle");
}

TEST(Judge, ThatBreaksIsOurError) {
    EXPECT_THAT(judged("exec sleep 9", "read n").error,
                HasSubstr("on test one, the judge hung: it sat idle"));
    EXPECT_THAT(judged("kill -ABRT $$", "read n").error, HasSubstr("the judge was killed by SIGABRT"));
}

TEST(Solver, GetsTheInstanceAndIsChecked) {
    const auto solve = [](const std::string& script) {
        const CaseJob job{
            PuzzleCases{"zebra", {{"one", {}}}}, shell(script), {.time = 5s}, {{.start = "one", .seed = 1}}};
        return run_job(job, SandboxMode::none).games.at(0);
    };
    const Puzzle& puzzle = *find_puzzle("zebra");
    const GameRecord right = solve("cat >&2; echo '" + puzzle.solve(puzzle.generate({}, 1)) + "'");
    EXPECT_EQ(right.player().verdict, Verdict::pass);
    EXPECT_EQ(right.player().stderr_text, puzzle.generate({}, 1));
    EXPECT_THAT(message_of(nullptr, solve("true")), HasSubstr("one: printed nothing. Looked for "));
    EXPECT_EQ(solve("exec yes").player().verdict, Verdict::output_limit);
}

TEST(Compiler, HitsALimitOnlyIfItGaveNoStatus) {
    const TemporaryFolder sources;
    const auto build = [&](const std::string& script) {
        const BuildJob job{
            .sources = sources.path(), .commands = {shell(script).command}, .limits = {.time = 5s}};
        const BuildResult result = run_job(job, SandboxMode::none).build.value();
        return std::pair(result.hit_limit, result.log);
    };
    EXPECT_EQ(build("echo oops >&2; exit 1"), std::pair(false, std::string("oops\n")));
    EXPECT_EQ(build("exit 1"), std::pair(false, std::string("The compiler exited with status 1.\n")));
    EXPECT_EQ(build("printf a; kill -9 $$"),
              std::pair(true, std::string("a\nThe compiler was killed by SIGKILL (killed).\n")));
}

std::unique_ptr<Game> game_of(const std::string& script) {
    return make_game({"toy", {}, RulesProgram{{shell(script), {}, script}, 300ms}}, SandboxMode::none);
}

TEST(RulesProgram, IsNotStartedForWording) {
    const TemporaryFolder folder;
    const auto game =
        game_of("touch " + (folder.path() / "started").string() + "; while read x; do echo none; done");
    GameRecord record{.start = "7"};
    record.player() = {
        Verdict::outplayed,
        Reason{Code::threw_away_win,
               {{"left", "loss"}, {"where", "in position 7"}, {"did", "played 1"}, {"better", "playing 2"}}},
        1};

    EXPECT_EQ(message_of(game.get(), record),
              "start 7, move 1: in position 7 you played 1, which loses. Playing 2 wins.");
    const auto unstartable =
        make_game({"toy", {}, RulesProgram{{{.command = {"/no/such/program"}}}}}, SandboxMode::none);
    EXPECT_EQ(message_of(unstartable.get(), record), message_of(game.get(), record));
    EXPECT_THROW(unstartable->parse_position("7"), InputError);
    EXPECT_FALSE(fs::exists(folder.path() / "started"));
    EXPECT_FALSE(game->parse_position("7").outcome);
    EXPECT_TRUE(fs::exists(folder.path() / "started"));
}

TEST(RulesProgram, ThatBreaksIsNamed) {
    const auto refused = [](const std::string& script, const std::string& words) {
        EXPECT_THAT([&] { game_of(script)->parse_position("7"); },
                    testing::ThrowsMessage<InputError>(HasSubstr(words)));
    };
    refused("read x; echo why >&2; exit 4",
            "exited with status 4 when it was asked \"outcome 7\". Its stderr:\nwhy");
    refused("exec sleep 9", "did not answer \"outcome 7\" within 300 ms");
    refused("read x; echo; read x", "answered \"outcome 7\" with \"\"");
    refused("read x; printf 'none\\nmore\\n'; read x", "with more than one line");
}

}  // namespace
}  // namespace arbiter
