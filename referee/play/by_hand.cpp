#include "referee/play/by_hand.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/game_loop.hpp"
#include "referee/play/review.hpp"
#include "referee/process/ticker.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/sandbox/box.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

Program typed_program(const std::string& line, std::string_view flag) {
    std::vector<std::string> command = split_command(line);
    if (command.empty()) {
        throw InputError("{} is empty", flag);
    }
    auto path = find_program(command.front());
    if (!path) {
        path = find_program(program_directory() / command.front());  // arbiter-player, though not on PATH
    }
    if (!path) {
        throw InputError("{}: {} is not a program on PATH, nor an executable file", flag,
                         excerpt(command.front(), 200));
    }
    command.front() = *path;
    return Program{.command = command};
}

void print_side(const Game& game, const GameRecord& record) {
    const Conduct& conduct = record.player();
    fmt::print("{:<6}  {}  ({} of CPU, {})\n", name_of(record.seat), name_of(conduct.verdict),
               format_duration(conduct.usage.cpu), format_bytes(conduct.usage.memory));
    if (conduct.reason) {
        fmt::print("        {}\n", message_of(&game, record));
    }
    for (const std::string& line : split(trim(conduct.stderr_text), '\n')) {
        fmt::print("        stderr: {}\n", line);
    }
}

}  // namespace

void play_by_hand(const HandGame& order) {
    enter_sandbox(SandboxMode::none);
    GameSpec spec = order.game;
    if (order.rules_program) {
        spec.program = RulesProgram{{.program = typed_program(*order.rules_program, "--rules-program")}};
        examine_rules(spec, order.position, order.n, SandboxMode::none);
    }
    const auto game = make_game(spec, SandboxMode::none);
    const Position start = order.position ? game->parse_position(*order.position) : game->start(order.n);
    const auto player = [&](const std::string& line, std::string_view flag) {
        if (!line.starts_with(reference_prefix)) {
            return make_player(game.get(), typed_program(line, flag), order.limits, SandboxMode::none, spec);
        }
        const std::string name = line.substr(reference_prefix.size());
        check_strategy(*game, name, {start.text});
        return make_player(game.get(), name, order.limits, SandboxMode::none, spec);
    };
    const auto first = player(order.first, "--first");
    const auto second = player(order.second, "--second");

    // Kept until the end, so that a slow terminal or pager holds no player up.
    std::string transcript = fmt::format("{}, {}\n", game->name(), game->describe_start(start));
    int number = 0;
    const Matchup matchup{*game, *first, *second, [&](Seat mover, const Position& position, Move move) {
                              transcript +=
                                  fmt::format("{:>4}. {:<6}  turn {}  ->  {}\n", ++number, name_of(mover),
                                              position.text, game->format_move(move));
                          }};
    GameRecord firsts = [&] {
        const Ticker ticker;
        return play_game(matchup, {.start = start.text, .seed = order.seed}).record;
    }();
    GameRecord seconds = seen_by(firsts, 1);
    if (game->solved()) {
        judge_result(*game, firsts);
        judge_result(*game, seconds);
    }
    const bool forfeited = is_fault(firsts.player().verdict) || is_fault(seconds.player().verdict);
    fmt::print("{}result: {}{}\n", transcript,
               firsts.result() == Value::draw  ? "draw"
               : firsts.result() == Value::win ? "first wins"
                                               : "second wins",
               forfeited        ? " by forfeit"
               : firsts.score() ? ", " + describe_score(firsts.score()->winners_first())
                                : "");
    print_side(*game, firsts);
    print_side(*game, seconds);
}

}  // namespace arbiter
