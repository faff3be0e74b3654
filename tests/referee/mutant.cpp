// A pile-game player that is perfect but for one flaw:
//
//   mutant POSITION TAKE            it takes TAKE in POSITION
//   mutant POSITION TAKE PREVIOUS   the same, but only if its last turn of this game was in PREVIOUS
//   mutant ODDS                     it makes a random move once in ODDS turns

#include <iostream>
#include <random>

#include "common/random.hpp"
#include "games/registry.hpp"

int main(int count, char** words) {
    if (count < 2 || count > 4) {
        return 2;
    }
    const auto game = arbiter::make_game("fibonacci-nim");
    arbiter::Random random(std::random_device{}());
    std::ios::sync_with_stdio(false);
    std::string previous;
    for (std::string line; std::getline(std::cin, line);) {
        const std::string text = line.starts_with("turn ") ? line.substr(5) : "";
        if (!text.empty()) {
            const arbiter::Position position = game->parse_position(text);
            const bool slips = count == 2 && random.below(std::stoul(words[1])) == 0;
            const bool errs = count > 2 && text == words[1] && (count == 3 || previous == words[3]);
            const arbiter::Move move =
                slips ? random.pick(game->legal_moves(position)) : game->best_move(position);
            std::cout << (errs ? words[2] : game->format_move(move)) << '\n' << std::flush;
        }
        previous = text;
    }
    return 0;
}
