#include <fmt/core.h>

#include <boost/program_options.hpp>
#include <iostream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/play/by_hand.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

namespace po = boost::program_options;

constexpr std::string_view help = R"(Usage: arbiter-referee GAME --first COMMAND --second COMMAND [options]

Plays one game between two programs that speak the move protocol, and prints its transcript. The
commands are your own: they run in this folder with no sandbox, and no shell expands them.

Options:
  --first COMMAND    the side that moves first; ref:STRATEGY is a reference player
  --second COMMAND   the other side
  --n N              the pile
  --position TEXT    any other start, written as in a `turn` line
  --rule NAME=VALUE  a rule of the game; may be repeated
  --rules-program COMMAND  the rules of a game that is not built in
  --tell LINES       more lines for the programs: any of played,legal,clock
  --time LIMIT       CPU time for the game (1s, unless --move-time is given)
  --move-time LIMIT  CPU time for each move
  --memory LIMIT     resident memory (256MiB)
  --seed S           for reference players that draw
  -h, --help         print this text
  --version          print the version

Example:
  $ arbiter-referee fibonacci-nim --n 10 --first "python3 player.py" --second ref:optimal
)";

po::variables_map parse(int count, char** arguments) {
    po::options_description options;
    for (const char* name : {"game", "first", "second", "n", "position", "time", "move-time", "memory",
                             "seed", "sandbox", "core", "rules-program", "tell"}) {
        options.add_options()(name, po::value<std::string>());
    }
    options.add_options()("rule", po::value<std::vector<std::string>>());
    options.add_options()("help,h", "")("version", "")("serve", "");
    po::variables_map given;
    try {
        po::store(po::command_line_parser(count, arguments)
                      .options(options)
                      .positional(po::positional_options_description().add("game", 1))
                      .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
                      .run(),
                  given);
    } catch (const po::error& error) {
        throw InputError("{} (see --help)", error.what());
    }
    return given;
}

std::int64_t whole_number(const std::string& text) {
    if (const auto number = parse_integer(trim(text))) {
        return *number;
    }
    throw InputError(excerpt(text) + " is not a whole number");
}

template <typename Read>
auto value_of(const po::variables_map& given, const std::string& name, Read read) {
    return blame("--" + name, [&] {
        return given.contains(name) ? std::optional(read(given[name].as<std::string>())) : std::nullopt;
    });
}

HandGame hand_game(const po::variables_map& given) {
    if (!given.contains("game") || !given.contains("first") || !given.contains("second")) {
        throw InputError("expected GAME, --first COMMAND and --second COMMAND (see --help)");
    }
    const auto as_given = [](const std::string& text) { return text; };
    HandGame order{
        .game = {.name = given["game"].as<std::string>(),
                 .tell = value_of(given, "tell", [](const std::string& text) { return parse_tell({text}); })},
        .rules_program = value_of(given, "rules-program", as_given),
        .first = given["first"].as<std::string>(),
        .second = given["second"].as<std::string>(),
        .n = value_of(given, "n", whole_number),
        .position = value_of(given, "position", as_given),
        .limits = {.time = value_of(given, "time", parse_duration),
                   .move_time = value_of(given, "move-time", parse_duration),
                   .memory = value_of(given, "memory", parse_bytes).value_or(Limits().memory)},
        .seed = static_cast<std::uint64_t>(value_of(given, "seed", whole_number).value_or(0))};
    if (!order.limits.time && !order.limits.move_time) {
        order.limits.time = std::chrono::seconds(1);
    }
    if (given.contains("rule")) {
        for (const std::string& rule : given["rule"].as<std::vector<std::string>>()) {
            const auto equals = rule.find('=');
            if (equals == std::string::npos) {
                throw InputError("--rule: write {} as NAME=VALUE", excerpt(rule));
            }
            order.game.rules[rule.substr(0, equals)] = rule.substr(equals + 1);
        }
    }
    return order;
}

void run(const po::variables_map& given) {
    if (given.contains("help")) {
        fmt::print("{}", help);
    } else if (given.contains("version")) {
        fmt::print("arbiter-referee {}\n", ARBITER_VERSION);
    } else if (given.contains("serve")) {
        serve(value_of(given, "sandbox", parse_sandbox_mode).value_or(SandboxMode::namespaces),
              value_of(given, "core", whole_number));
    } else if (given.contains("sandbox") || given.contains("core")) {
        throw InputError(
            "a game by hand has no sandbox; use `arbiter check` for a program that you do not trust");
    } else {
        play_by_hand(hand_game(given));
    }
}

}  // namespace
}  // namespace arbiter

int main(int count, char** arguments) {
    try {
        arbiter::run(arbiter::parse(count, arguments));
        return 0;
    } catch (const arbiter::Terminated&) {
        return 130;
    } catch (const std::exception& error) {
        std::cerr << "arbiter-referee: " << error.what() << '\n';
        return dynamic_cast<const arbiter::InputError*>(&error) != nullptr ? 2 : 3;
    }
}
