#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/authoring/recorded_game.hpp"
#include "harness/cli/command.hpp"
#include "harness/grading/scenes.hpp"
#include "referee/messages/messages.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

// A proof that holds has followed many lines, and keeps at most one of them.
bool is_passed_proof(const RecordedGame& found, const GameRecord& record) {
    return found.is_proof && record.player().verdict == Verdict::pass;
}

std::string describe_test(const GameRecord& record) {
    std::string text;
    if (!record.transcript.empty()) {
        text += "Lines sent to the program (>) and from it (<):\n" + indented(record.transcript, 4);
    }
    if (!record.judge_notes.empty()) {
        text += "The judge's notes, for staff only:\n" + indented(record.judge_notes, 4);
    }
    return text;
}

// There is no `game` under an engine, in a puzzle or in a judge's test.
std::string describe_game(const Game* game, const RecordedGame& found, const GameRecord& record,
                          Length length) {
    const SideNames names{found.names.front(), found.names.back()};
    // A game that is played again has its own numbers for the entrants.
    const std::vector<std::string> by_seat = names_by_seat(found.record, found.names);
    std::string text;
    if (record.engine) {
        text = draw_scenes(record, by_seat, length);
    } else if (game == nullptr) {
        text = describe_test(record);
    } else if (is_passed_proof(found, record) && record.steps.moves.empty()) {
        text = "The proof found no mistake from this start, so there is no one game to show.\n";
    } else if (record.is_question) {
        text =
            indented(game->draw(game->parse_position(record.start)), 4) + "\n" +
            (record.steps.moves.empty() ? ""
                                        : fmt::format("{} answered {}.\n", names.player, record.steps.moves));
    } else if (found.played) {
        const bool forfeited = record.any(is_fault);
        const std::string result =
            record.result() == Value::draw
                ? "a draw"
                : (record.result() == Value::win ? names.player : names.opponent) + " won";
        text = fmt::format("{}\nResult: {}{}.\n", draw_moves(*game, record, names, length), result,
                           forfeited        ? " by forfeit"
                           : record.score() ? ", " + describe_score(record.score()->winners_first())
                                            : "");
    }
    text += describe_conduct(names.player, record.player(), message_of(game, record));
    for (const Seat seat : all_seats(static_cast<int>(found.game ? record.seats.size() : 0))) {
        if (const auto& conduct = record.at(seat).conduct; conduct && seat != record.seat) {
            text += describe_conduct(by_seat.at(number_of(seat)), *conduct, message_of(game, record, seat));
        }
    }
    for (const std::string& warning : warnings_of(game, record)) {
        text += "warning: " + warning + "\n";
    }
    return text;
}

// The number of the first move in which two games differ, if they do.
std::optional<std::int64_t> first_different_move(const GameRecord& one, const GameRecord& another) {
    if (one.steps.moves == another.steps.moves) {
        return std::nullopt;
    }
    const std::vector<std::string> moves = split(one.steps.moves, move_separator);
    const std::vector<std::string> others = split(another.steps.moves, move_separator);
    return std::ranges::mismatch(moves, others).in1 - moves.begin() + 1;
}

std::string verdicts_of(const GameRecord& record) {
    std::string verdicts(name_of(record.player().verdict));
    for (const SeatRecord& seat : record.seats) {
        verdicts += seat.conduct && &seat != &record.at(record.seat)
                        ? fmt::format(" and {}", name_of(seat.conduct->verdict))
                        : "";
    }
    return verdicts;
}

std::string describe_rerun(const Game* game, const RecordedGame& found, const GameRecord& again,
                           Length length) {
    const GameRecord& old = found.record;
    const bool same_verdict = verdicts_of(old) == verdicts_of(again);
    const bool has_moves = found.game && found.played && !is_passed_proof(found, old);
    const std::optional<std::int64_t> difference =
        has_moves ? first_different_move(old, again) : std::nullopt;
    RecordedGame replayed = found;
    replayed.played = true;
    std::string text = "\nPlayed again:\n";
    text += same_verdict && !difference
                ? describe_conduct(found.names.front(), again.player(), message_of(game, again))
                : describe_game(game, replayed, again, length);
    text += same_verdict ? fmt::format("\nThe verdict is the same: {}.", verdicts_of(again))
                         : fmt::format("\nThe verdict DIFFERS: it was {}, and is now {}.", verdicts_of(old),
                                       verdicts_of(again));
    if (has_moves) {
        text += difference ? fmt::format(" The moves DIFFER from move {} on.", *difference)
                           : " The moves are the same.";
    }
    return text + " The record is unchanged.\n";
}

std::string heading(const Game* game, const RecordedGame& found) {
    const GameRecord& record = found.record;
    if (found.game && found.game->engine) {
        return fmt::format("{}, seed {}: {}.\n", found.game->name, record.seed,
                           join(names_by_seat(record, found.names), ", then "));
    }
    if (game == nullptr) {
        return fmt::format("{}, test {}: {}.\n", found.task, record.start, found.names.front());
    }
    return fmt::format("{}, {}: {} {}.\n", game->name(),
                       game->describe_start(game->parse_position(record.start)), found.names.front(),
                       record.is_question
                           ? "is to move"
                           : fmt::format("moves {}, against {}", name_of(record.seat), found.names.back()));
}

int replay(const Arguments& arguments) {
    for (const char* flag : {"sandbox", "time"}) {
        if (arguments.has(flag) && !arguments.has("rerun")) {
            throw InputError("--{} is only for --rerun", flag);
        }
    }
    const auto time = blame("--time", [&] {
        return arguments.has("time") ? std::optional(parse_duration(*arguments.value("time"))) : std::nullopt;
    });
    const Gradebook gradebook(arguments.operands[0]);
    const RecordedGame found = find_game(gradebook, arguments.operands[1]);
    const auto game = found.game && !found.game->engine ? make_game(*found.game) : nullptr;
    const Length length = arguments.has("all") ? Length::whole : Length::shortened;
    std::cout << printable(heading(game.get(), found) +
                           describe_game(game.get(), found, found.record, length))
              << std::flush;
    if (arguments.has("rerun")) {
        const GameRecord again = play_again(gradebook, found, arguments.value("sandbox"), time);
        std::cout << printable(describe_rerun(game.get(), found, again, length));
    }
    return exit_done;
}

}  // namespace

Subcommand replay_command() {
    return {.name = "replay",
            .summary = "Draw a recorded game with each move's value, or play it again",
            .operands = {"DIR", "GAME_ID"},
            .options = {{"all", "", "show every move of a long game"},
                        {"rerun", "", "play it again against the stored program, and compare"},
                        {"time", "LIMIT", "for --rerun, in place of the limit for a game or a move"},
                        {"sandbox", "MODE", "for --rerun (default: the one that the game was played in)"}},
            .example = "arbiter replay results ada/pile/every-n/7 --rerun",
            .run = replay,
            .activity = "Reading the record, and working through the game"};
}

}  // namespace arbiter
