#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/cli/game_options.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

// A file is decoded whole, and a terminal or a pipe is answered line by line.
void for_each_input_line(const std::function<void(std::string_view line)>& visit) {
    constexpr std::size_t longest_line = 1 << 20;
    std::string unread;
    for (std::string bytes = "\n"; !bytes.empty();) {
        unread += bytes = read_some(STDIN_FILENO);
        if (bytes.empty() || (unread.ends_with('\n') && unread.find('\0') == std::string::npos) ||
            (unread.size() > longest_line && unread.find('\n') == std::string::npos)) {
            std::ranges::for_each(split(decode_text(std::exchange(unread, {})).text, '\n'), visit);
        }
    }
}

// "win roll=0.530593", "mine 1,2=0.5 2,2=0"
std::string describe_chances(const Engine& engine, const std::string& view) {
    auto [text, chances] = engine.chances(view);
    for (const auto& [move, chance] : chances) {
        text += fmt::format(" {}={}", replace_all(move, " ", ","), format_decimal(chance, 6));
    }
    return text;
}

int solve(const Arguments& arguments) {
    GameSpec spec = read_game(arguments);
    const std::int64_t budget =
        arguments.integer("budget", 1, 1'000'000).value_or(usual_work / 1'000'000) * 1'000'000;
    const Goal goal = arguments.has("score") ? Goal::margin : Goal::value;
    std::unique_ptr<Game> game;
    int status = exit_done;
    for_each_input_line([&](std::string_view line) {
        if (is_blank_or_comment(line)) {
            return;
        }
        const std::string text(without_turn(line));
        try {
            if (spec.engine) {
                std::cout << describe_chances(*find_engine(spec.name, spec.rules), text) << '\n'
                          << std::flush;
                return;
            }
            if (!game && spec.program) {
                examine_rules(spec, text);
            }
            game = game ? std::move(game) : make_game(spec);
            const Position position = game->parse_position(text);
            std::int64_t work = budget;
            if (position.outcome) {
                std::cout << name_of(*position.outcome) << " -";
            } else if (const auto solution = game->solve(position, goal, work)) {
                std::cout << name_of(solution->value) << ' ' << game->format_move(solution->best)
                          << (solution->margin ? " " + format_decimal(*solution->margin, 1) : "");
            } else {
                std::cout << "unknown: beyond the budget; --budget raises it";
                status = std::max(status, exit_failure_found);
            }
        } catch (const InputError& error) {
            std::cout << "error: " << replace_all(printable(error.what()), "\n", " ");
            status = exit_bad_input;
        }
        std::cout << '\n' << std::flush;
    });
    return status;
}

}  // namespace

Subcommand solve_command() {
    return {.name = "solve",
            .summary = "Give the exact value and a best move of each position on standard input",
            .operands = {"GAME"},
            .options = with_game_options(
                {{"score", "", "find the move with the best final score, and add the margin"},
                 {"budget", "MILLIONS", "the positions to search for each line (default: 100)"}}),
            .example = "arbiter solve othello --score < positions.txt",
            .run = solve};
}

}  // namespace arbiter
