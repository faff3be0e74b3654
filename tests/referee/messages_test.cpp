#include "referee/messages/messages.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "games/registry.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using enum Code;
using Texts = std::vector<std::string>;

const Game& pile_game() {
    static const auto game = make_game("fibonacci-nim");
    return *game;
}

GameRecord failed(Reason reason, Seat seat = Seat::first, std::int64_t move_number = 0) {
    GameRecord record = blank_record({.start = "20 19", .seat = seat});
    record.player() = {Verdict::crash, std::move(reason), move_number};
    return record;
}

struct Wording {
    int number;  // as records store it
    Reason reason;
    std::string detail;
    std::string cause;
};

TEST(Messages, OfEveryFaultArePinned) {
    const Parameters times{{"used", 1'300'000}, {"limit", 1'000'000}, {"startup", 0}};
    const Parameters startup{{"used", 1'300'000}, {"limit", 1'000'000}, {"startup", 50'000}};
    const Parameters output{{"output", "\"[{x}]\""}, {"objection", "it is too many"}};
    const std::vector<Wording> wordings = {
        {5, {game_time, times}, "used 1.3 s of CPU time, but the limit is 1 s a game", "ran out of CPU time"},
        {5,
         {game_time, startup},
         "used 1.3 s of CPU time, but the limit is 1 s a game and 50 ms to start",
         "ran out of CPU time"},
        {6,
         {move_time, startup},
         "used 1.3 s of CPU time, but the limit is 1 s a move and 50 ms to start",
         "ran out of CPU time"},
        {7,
         {too_many_processes, {{"limit", 1}}},
         "was stopped for running more than 1 processes",
         "started too many processes"},
        {8,
         {too_many_threads, {{"limit", 1024}}},
         "was stopped for running more than 1,024 threads",
         "started too many threads"},
        {9,
         {too_much_memory, {{"used", 3 * mebibyte}, {"limit", mebibyte}}},
         "used 3 MiB of memory, but the limit is 1 MiB",
         "used too much memory"},
        {10,
         {memory_refused, {{"marker", "MemoryError"}, {"limit", mebibyte}}},
         "was refused memory (MemoryError); the limit is 1 MiB",
         "used too much memory"},
        {10,
         {memory_refused, {{"marker", "MemoryError"}}},
         "was refused memory (MemoryError)",
         "used too much memory"},
        {11,
         {scratch_full, {{"limit", mebibyte}}},
         "was stopped for writing more than 1 MiB of files",
         "filled its scratch folder"},
        {12, {too_much_output, {{"limit", mebibyte}}}, "wrote more than 1 MiB of output", "wrote too much"},
        {13,
         {no_newline, output},
         "wrote \"[{x}]\" with no newline after it, and then sat idle",
         "did not end its answer with a newline"},
        {14,
         {unflushed, {{"hint", ""}}},
         "waited for input when its answer was due. If it printed a move, it must flush its output",
         "waited for input when its answer was due"},
        {14,
         {unflushed, {{"hint", "fflush(stdout)"}}},
         "waited for input when its answer was due. If it printed a move, it must flush its output: "
         "fflush(stdout)",
         "waited for input when its answer was due"},
        {15,
         {idle, {{"time", 1'500'000}, {"input_unread", 0}}},
         "sat idle for 1.5 s instead of answering",
         "sat idle on its turn"},
        {16,
         {stopped, {{"time", 1'500'000}, {"input_unread", 1}}},
         "was stopped for 1.5 s instead of answering, and did not read its input",
         "sat idle on its turn"},
        {17, {output_closed}, "closed its output without answering", "closed its output"},
        {18, {exited_early}, "exited before the game was over", "exited in mid-game"},
        {19, {exit_status, {{"status", 3}}}, "exited with status 3", "crashed: it exited with status 3"},
        {20,
         {killed, {{"signal", 11}}},
         "was killed by SIGSEGV (segmentation fault)",
         "crashed: it was killed by SIGSEGV (segmentation fault)"},
        {20, {killed, {{"signal", 40}}}, "was killed by signal 40", "crashed: it was killed by signal 40"},
        {21,
         {not_executable},
         "could not be started: it is not a program for this machine, or its interpreter is missing",
         "could not be started"},
        {22,
         {not_a_move, output},
         "answered \"[{x}]\", which is not a move",
         "answered with something that is no move"},
        {23,
         {illegal_move, {{"did", "took 5"}, {"objection", "it is too many"}}},
         "took 5, but it is too many",
         "made an illegal move"},
        {24, {illegal_long_move, output}, "answered \"[{x}]\", but it is too many", "made an illegal move"},
        {25,
         {not_a_call, output},
         "sent \"[{x}]\", which is no call of the library",
         "wrote to the library's channel"},
        {26, {newgame_twice}, "called newgame a second time", "called newgame twice"},
        {27, {move_before_newgame}, "called move before newgame", "called move before newgame"},
        {28,
         {false_pile, {{"passed", 2000}, {"pile", 1984}}},
         "passed N1 = 2000, but the pile holds 1,984 chips",
         "passed a false N1"},
        {29,
         {threw_away_win,
          {{"left", "draw"}, {"where", "with 20 chips"}, {"did", "took 1"}, {"better", "taking 2"}}},
         "with 20 chips you took 1, which only draws. Taking 2 wins.",
         "threw away a won position"},
        {30,
         {threw_away_draw,
          {{"left", "loss"}, {"where", "with 20 chips"}, {"did", "took 1"}, {"better", "taking 2"}}},
         "with 20 chips you took 1, which loses. Taking 2 draws.",
         "threw away a drawn position"},
        {31,
         {lost, {{"expected", "draw"}}},
         "the game ended in a loss for you, and a draw was expected",
         "lost the game"},
        {32,
         {only_drew, {{"expected", "win"}}},
         "the game ended in a draw for you, and a win was expected",
         "only drew the game"},
        {33,
         {printed_nothing, {{"sought", "a table"}}},
         "printed nothing. Looked for a table",
         "printed no answer"},
        {34,
         {printed_no_answer, {{"sought", "a table"}}},
         "printed no answer. Looked for a table",
         "printed no answer"},
        {35,
         {wrong_answer, {{"count", 2}, {"findings", "a; b"}}},
         "the answer has 2 faults: a; b",
         "gave a wrong answer"},
        {36, {rejected, {{"words", ""}}}, "was rejected by the judge", "was rejected by the judge"},
        {36, {rejected, {{"words", "a\nb"}}}, "was rejected by the judge: a; b", "was rejected by the judge"},
        {37,
         {unreadable, {{"words", "a"}}},
         "printed what the judge could not read: a",
         "printed what the judge could not read"},
        {38,
         {score_too_low, {{"score", "0.5"}, {"pass_score", "0.9"}, {"words", "a"}}},
         "was rejected by the judge: it scored 0.5, and 0.9 is needed; a",
         "was rejected by the judge"},
        {39, {did_not_exit}, "sat idle instead of exiting when the judge had finished", "did not exit"},
        {40,
         {judge_hung, {{"time", 210'000}}},
         "hung: it sat idle for 210 ms",
         "hung: it sat idle for 210 ms"},
        {41, {untried}, "was not tried, after repeated time-outs", "was not tried, after repeated time-outs"},
        {42,
         {unproved_for_positions, {{"limit", 5000}}},
         "was not proved, because it needs more than max_positions, 5,000",
         "was not proved, because it needs more than max_positions, 5,000"},
        {43,
         {unproved_for_budget, {{"limit", 2'000'000}}},
         "was not proved, because it needs more time than its budget, 2 s",
         "was not proved, because it needs more time than its budget, 2 s"},
        {54,
         {woke_itself},
         "was stopped for waking itself on its opponent's turn",
         "woke itself on its opponent's turn"},
        {56,
         {endless_dialogue, {{"lines", 9000}, {"time", 5'000'000}}},
         "had written 9,000 lines and had not finished, after the judge had spent 5 s answering",
         "questioned the judge without end"},
        {57,
         {over_budget, {{"limit", 10'000'000}}},
         "not played, because sleep and time-outs had used up the program's budget, 10 s",
         "was not played once its budget was used up"},
    };
    for (const auto& [number, reason, detail, cause] : wordings) {
        GameRecord record = failed(reason);

        record = decode_result(encode(JobResult{.games = {record}})).games.at(0);
        EXPECT_EQ(static_cast<int>(reason.code), number);
        EXPECT_EQ(message_of(&pile_game(), record), "N = 20: " + detail);
        EXPECT_EQ(cause_of(record.player()), cause);
    }
}

TEST(Messages, OfUnplayedGamesNameNoSeat) {
    const std::string unplayable = "cannot be played through this interface";
    const std::vector<Wording> wordings = {
        {0, {verbatim, {{"message", "a"}, {"cause", "b"}}}, "a", "b"},
        {1, {forfeit, {{"text", "forfeited"}}}, "forfeited", "forfeited"},
        {2,
         {skipped, {{"timeouts", 5}, {"probes", 0}}},
         "N = 20: not played, after 5 time-outs in a row and 0 more in later games",
         "was not played after repeated time-outs"},
        {3, {unsupported, {{"reason", "it moves first"}}}, "N = 20: it moves first", unplayable},
        {4, {unsupported_in_proof, {{"reason", "it moves first"}}}, "it moves first", unplayable},
    };
    for (const auto& [number, reason, message, cause] : wordings) {
        EXPECT_EQ(static_cast<int>(reason.code), number);
        EXPECT_EQ(message_of(&pile_game(), failed(reason, Seat::second)), message);
        EXPECT_EQ(cause_of(failed(reason).player()), cause);
    }
}

TEST(Messages, BeginWithTheStartSeatAndMove) {
    GameRecord record = failed({exited_early}, Seat::second, 4);
    record.at(Seat::first).conduct = record.player();
    EXPECT_EQ(message_of(&pile_game(), record),
              "N = 20, moving second, move 4: exited before the game was over");
    EXPECT_EQ(message_of(&pile_game(), record, Seat::first),
              "N = 20, move 4: exited before the game was over");
    EXPECT_EQ(message_of(nullptr, failed({game_time, {{"used", 2'000'000}, {"limit", 1'000'000}}})),
              "20 19: used 2 s of CPU time, but the limit is 1 s a test");
    EXPECT_EQ(message_of(&pile_game(), {}) + message_of(&pile_game(), {}, Seat::first) + cause_of({}), "");
}

TEST(Messages, OfWarningsArePinned) {
    GameRecord record{.start = "20 19"};
    for (int number = 45; number <= 47; ++number) {
        record.warnings.push_back(
            {{static_cast<Code>(number)}, {Verdict::quit, Reason{exited_early}, 2}, Seat::second});
    }
    const std::string got = " got quit: N = 20, moving second, move 2: exited before the game was over";
    EXPECT_EQ(warnings_of(&pile_game(), record),
              (Texts{"played again, because it was close to the limit when it" + got,
                     "run again, because it was close to the limit when it" + got,
                     "the program failed in this position in one real game and not in another: it varies"}));
}

TEST(Messages, OfProofsArePinned) {
    const Parameters parameters{
        {"failed", 1200},           {"starts", 1997},  {"limit", 2'000'000},   {"count", 1},
        {"where", "with 20 chips"}, {"did", "took 1"}, {"better", "taking 2"}, {"games", 700}};
    const auto statement = [&](int number) {
        return statement_of({.statement = {static_cast<Code>(number), parameters}, .positions = 10852});
    };
    EXPECT_EQ(statement(49),
              "no mistake found in 10,852 positions; the program's moves vary, so more cannot be said");
    EXPECT_EQ(statement(50), "refuted: it fails from 1,200 of 1,997 starts");
    EXPECT_EQ(statement(51),
              "incomplete after 10,852 positions: it needs more than max_positions, 2,000,000; so far it "
              "fails from 1,200 starts");
    EXPECT_EQ(statement(52),
              "incomplete after 10,852 positions: it needs more time than its budget, 2 s; so far it fails "
              "from 1,200 starts");
    EXPECT_EQ(statement(61),
              "proved: every line holds, in 10,852 positions; each was played, in 700 whole games");
    EXPECT_EQ(statement(62),
              "proved: every line holds, in 10,852 positions, assuming that a move depends on the position "
              "alone, as it did in 700 whole games");
    EXPECT_EQ(remarks_of({.remarks = {{static_cast<Code>(53), parameters}}}),
              Texts{"After a slip by the opponent, a win was missed in 1 position, at no cost in points. For "
                    "example, with 20 chips you took 1, which only draws. Taking 2 wins."});
}

TEST(Messages, OfAMistakeNeedNoGame) {
    const GameRecord record =
        failed({threw_away_win,
                {{"left", "loss"}, {"where", "with 20 chips"}, {"did", "took 1"}, {"better", "taking 2"}}},
               Seat::first, 1);
    EXPECT_EQ(message_of(nullptr, record), "20 19: with 20 chips you took 1, which loses. Taking 2 wins.");
}

}  // namespace
}  // namespace arbiter
