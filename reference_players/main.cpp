#include <fmt/core.h>
#include <getopt.h>

#include <array>
#include <charconv>
#include <iostream>
#include <iterator>

#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "puzzles/puzzle.hpp"
#include "reference_players/protocol_player.hpp"

namespace arbiter {
namespace {

constexpr std::string_view help = R"(Usage: arbiter-player GAME STRATEGY [--seed S]
       arbiter-player PUZZLE solve|generate [--seed S]

Plays a reference strategy over the move protocol, on stdin and stdout. The rules come from each
`game` line; until there is one, they are the game's defaults.

Games: {}

Strategies:
  optimal          perfect play, always the same move
  optimal-varied   perfect play, drawing among equally valued moves
  random           any legal move
  greedy           wins at once if it can, and otherwise takes the most
  minimax:DEPTH    looks DEPTH moves ahead
  mcts:PLAYOUTS    Monte Carlo tree search, with PLAYOUTS trial games for each move
  hold-at:TOTAL (pig), safest (minesweeper), expectimax:DEPTH (2048), tit-for-tat and others (the dilemma)

Puzzles: {}
  solve            answers the instance on stdin; given none, zebra solves the classic puzzle
  generate         prints an instance

Options:
  --seed S         for the strategies that draw, and for generate (default 0)
  -h, --help       print this text
  --version        print the version

Example:
  $ echo "turn 10 9" | arbiter-player fibonacci-nim optimal
  2
)";

std::uint64_t parse_seed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw InputError("--seed must be a whole number from 0 to 2^64 - 1, not {}", excerpt(text));
    }
    return seed;
}

void play(ProtocolPlayer player) {
    std::ios::sync_with_stdio(false);
    std::string line;
    for (std::int64_t number = 1; std::getline(std::cin, line); ++number) {
        try {
            const auto move = player.answer(line);
            if (move && !(std::cout << *move << '\n' << std::flush)) {
                throw_errno("cannot write the move");
            }
        } catch (const InputError& error) {
            throw InputError("stdin:{}: {}", number, error.what());
        }
    }
}

std::string run_puzzle(const Puzzle& puzzle, std::string_view action, std::uint64_t seed) {
    if (action == "generate") {
        return puzzle.generate({}, seed);
    }
    if (action != "solve") {
        throw InputError("a puzzle takes \"solve\" or \"generate\", not {}", excerpt(action));
    }
    return blame("stdin", [&] {
        return puzzle.solve(piped_text(std::string(std::istreambuf_iterator<char>(std::cin), {})));
    });
}

int run(int count, char** arguments) {
    const std::array<option, 4> options{{{"help", no_argument, nullptr, 'h'},
                                         {"version", no_argument, nullptr, 'v'},
                                         {"seed", required_argument, nullptr, 's'},
                                         {}}};
    std::uint64_t seed = 0;
    for (int flag = 0; (flag = getopt_long(count, arguments, "h", options.data(), nullptr)) != -1;) {
        switch (flag) {
            case 'h':
                fmt::print(help, join(every_game_name(), ", "),
                           join(mapped(all_puzzles(), &Puzzle::name), ", "));
                return 0;
            case 'v':
                fmt::print("arbiter-player {}\n", ARBITER_VERSION);
                return 0;
            case 's':
                seed = parse_seed(optarg);
                break;
            default:
                throw InputError("see arbiter-player --help");  // getopt has named the fault
        }
    }
    if (count - optind != 2) {
        throw InputError("expected GAME and STRATEGY, as in: arbiter-player nim optimal (see --help)");
    }
    if (const Puzzle* puzzle = find_puzzle(arguments[optind]); puzzle == nullptr) {
        play(ProtocolPlayer(arguments[optind], arguments[optind + 1], seed));
    } else if (!(std::cout << run_puzzle(*puzzle, arguments[optind + 1], seed) << std::flush)) {
        throw_errno("cannot write the answer");
    }
    return 0;
}

}  // namespace
}  // namespace arbiter

int main(int count, char** arguments) {
    try {
        return arbiter::run(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << "arbiter-player: " << error.what() << '\n';
        return dynamic_cast<const arbiter::InputError*>(&error) != nullptr ? 2 : 3;
    }
}
