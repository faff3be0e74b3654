#include <gtest/gtest.h>

#include <csignal>
#include <fstream>

#include "common/error.hpp"
#include "common/random.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/by_hand.hpp"
#include "referee/process/child.hpp"
#include "referee/process/streams.hpp"
#include "referee/process/ticker.hpp"
#include "referee/protocol/wire.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

Exit exit_of(const std::string& script) {
    return Child({.command = {"/bin/sh", "-c", script}, .descriptors = {-1, -1, -1}}).wait();
}

TEST(Child, TellsAnExitStatusFromASignal) {
    EXPECT_EQ(exit_of("exit 9").describe(), "exited with status 9");
    EXPECT_EQ(exit_of("kill -9 $$").describe(), "was killed by SIGKILL (killed)");
}

TEST(Child, InheritsNeitherAnIgnoredSignalNorADescriptor) {
    ::signal(SIGPIPE, SIG_IGN);
    EXPECT_EQ(exit_of("kill -PIPE $$").signal, SIGPIPE);
    const std::ifstream inheritable("/dev/zero");
    EXPECT_TRUE(exit_of("! ls -l /proc/$$/fd | grep zero").clean());
}

TEST(Child, ReportsAFileThatCannotBeExecuted) {
    EXPECT_THROW(Child({.command = {"/no/such/program"}}), ExecError);
}

Words lines_in_pieces(const std::string& bytes, Random& random) {
    LineBuffer buffer;
    Words lines;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t length = 1 + random.below(9);
        buffer.append(bytes.substr(at, length));
        at += length;
        while (const auto line = buffer.next_line()) {
            lines.emplace_back(*line);
        }
    }
    EXPECT_EQ(buffer.examined(), bytes.size());
    return lines;
}

TEST(LineBuffer, GivesTheSameLinesHoweverTheBytesArrive) {
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes;
        Words expected;
        for (auto left = random.below(40); left > 0; --left) {
            bytes += random.pick<char>({'\n', '\n', '\r', ' ', '1', '\0', '\xff'});
        }
        bytes += '\n';
        for (const std::string& line : split(bytes, '\n')) {
            if (!trim(line).empty()) {
                expected.emplace_back(trim(line));
            }
        }
        ASSERT_EQ(lines_in_pieces(bytes, random), expected);
    }
}

TEST(HeadAndTail, KeepsTheHeadAndTheTail) {
    HeadAndTail kept(3);
    for (const char* piece : {"ab", "cdefgh", "i\x1b"}) {
        kept.append(piece);
    }
    EXPECT_EQ(kept.take(), "abc\n[4 bytes left out]\nhi\\x1B");
    kept.append("abcde");
    EXPECT_EQ(kept.take(), "abcde");
}

TEST(Wire, CarriesAJobThroughFramesInPieces) {
    const PlayJob job{.game = {"nim", {{"max_take", "4"}}},
                      .player = Program{.folder = "not \xff UTF-8", .startup = 50ms},
                      .opponent = "random",
                      .limits = {.move_time = 2s},
                      .games = {{7, "13 4", Seat::second, ~0ULL}}};
    const std::string bytes = frame(encode(job));
    std::string buffer = bytes.substr(0, 9);
    EXPECT_FALSE(take_frame(buffer));
    buffer += bytes.substr(9);
    const auto copy = std::get<PlayJob>(decode_job(take_frame(buffer).value()));
    EXPECT_EQ(std::get<Program>(copy.player).folder, "not \xff UTF-8");
    EXPECT_EQ(copy.limits.time, std::nullopt);
    EXPECT_EQ(copy.limits.move_time, 2s);
    EXPECT_EQ(copy.games.at(0).seed, ~0ULL);
    EXPECT_EQ(frame(encode(copy)), bytes);
    EXPECT_THROW(decode_job(bytes.substr(4, 20)), std::runtime_error);
}

TEST(Folders, AreEmptiedAtAnyDepthWithoutFollowingLinks) {
    const TemporaryFolder outside;
    const TemporaryFolder folder;
    write_file(outside.path() / "kept", "text");
    fs::create_directory_symlink(outside.path(), folder.path() / "link");
    fs::create_directory(folder.path() / "deep");
    for (int depth = 0; depth < 1500; ++depth) {
        fs::create_directory(folder.path() / "next");
        fs::rename(folder.path() / "deep", folder.path() / "next" / "deep");
        fs::rename(folder.path() / "next", folder.path() / "deep");
    }
    EXPECT_GT(folder_size(folder.path(), gibibyte), gibibyte);
    empty_folder(folder.path());
    EXPECT_TRUE(fs::is_empty(folder.path()));
    EXPECT_EQ(read_file(outside.path() / "kept"), "text");
}

TEST(Folders, AreCopiedWholeThoughTheTickerRuns) {
    const TemporaryFolder folder;
    const std::string content(8 * mebibyte, 'x');
    write_file(folder.path() / "original", content);
    const Ticker ticker;
    for (int ticks = 0; ticks < 20; ticks += Ticker::take() ? 1 : 0) {
        copy_plain(folder.path() / "original", folder.path() / "copy");
        ASSERT_EQ(fs::file_size(folder.path() / "copy"), content.size());
    }
}

JobResult play(const Contestant& player, const std::string& start, Duration time = 1s) {
    return run_job(PlayJob{.game = {"fibonacci-nim"},
                           .player = player,
                           .opponent = "optimal",
                           .limits = {.time = time},
                           .games = {{.start = start}}},
                   SandboxMode::none);
}

TEST(Play, NamesTheMoveThatThrewTheGameAway) {
    const GameRecord record = play(Program{.command = {"/usr/bin/yes", "1"}}, "20 19").games.at(0);
    const Conduct& conduct = record.player();
    EXPECT_EQ(conduct.verdict, Verdict::outplayed);
    EXPECT_EQ(message_of(make_game("fibonacci-nim").get(), record),
              "N = 20, move 1: with 20 chips you took 1, which loses. Taking 2 wins.");
    EXPECT_EQ(conduct.mistake->better, "2");
}

TEST(Play, ExcusesALostStartButNotAFaultInIt) {
    EXPECT_EQ(play("random", "13 12").games.at(0).player().verdict, Verdict::excused);
    EXPECT_EQ(play(Program{.command = {"/bin/false"}}, "13 12").games.at(0).player().verdict, Verdict::crash);
}

TEST(Play, ATimeOutNearTheLimitIsPlayedAgain) {
    const auto burner = [](const std::string& seconds) {
        return Program{.command = {"/usr/bin/python3", "-c",
                                   "import time\nwhile time.process_time() < " + seconds +
                                       ": pass\nprint(2, flush=True)\ninput()"}};
    };
    const GameRecord near = play(burner("0.53"), "2 2", 500ms).games.at(0);
    EXPECT_EQ(near.player().verdict, Verdict::time_limit);
    EXPECT_EQ(near.warnings.size(), 1);
    const GameRecord far = play(burner("9"), "2 2", 100ms).games.at(0);
    EXPECT_EQ(far.player().verdict, Verdict::time_limit);
    EXPECT_TRUE(far.warnings.empty());
}

TEST(Play, AMissingFolderIsOurErrorThoughItsFilesWereNotCounted) {
    const JobResult result = play(Program{.folder = "/no/such/folder", .command = {"/bin/false"}}, "4 3");
    EXPECT_NE(result.error.find("files were removed from /no/such/folder"), std::string::npos);
    EXPECT_TRUE(result.games.empty());
}

TEST(Play, AMissingInterpreterIsOurErrorAndNoVerdict) {
    const JobResult result = play(Program{.folder = "/usr", .command = {"/no/such/python3"}}, "4 3");
    EXPECT_NE(result.error.find("/no/such/python3"), std::string::npos);
    EXPECT_TRUE(result.games.empty());
}

}  // namespace
}  // namespace arbiter
