// A pile-game player that is perfect but for one flaw:
//
//   mutant POSITION TAKE            it takes TAKE in POSITION
//   mutant POSITION TAKE PREVIOUS   the same, but only if its last turn of this game was in PREVIOUS
//   mutant ODDS                     it makes a random move once in ODDS turns
//
// It is started for each of some 100,000 games, so it needs no library but C's.

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tests/bench/players/strategy.hpp"

namespace {

long number_in(const char* text) {
    return std::strtol(text, nullptr, 10);
}

long random_below(long bound) {
    unsigned bits = 0;
    return ::getentropy(&bits, sizeof bits) == 0 ? bits % bound : 0;
}

}  // namespace

int main(int count, char** words) {
    if (count < 2 || count > 4) {
        return 2;
    }
    bool follows_previous = false;
    for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), stdin) != nullptr;) {
        const std::string_view whole = line.data();
        const bool is_turn = whole.starts_with("turn ");
        const std::string_view text(line.data() + 5, is_turn ? whole.size() - 6 : 0);
        if (is_turn) {
            const auto chips = static_cast<int>(number_in(line.data() + 5));
            const auto most = static_cast<int>(number_in(line.data() + whole.rfind(' ')));
            const bool slips = count == 2 && random_below(number_in(words[1])) == 0;
            const bool errs = count > 2 && text == words[1] && (count == 3 || follows_previous);
            std::printf("%ld\n", errs    ? number_in(words[2])
                                 : slips ? 1 + random_below(most)
                                         : best_take(chips, most));
            std::fflush(stdout);
        }
        follows_previous = count == 4 && text == words[3];
    }
    return 0;
}
