// A legal but weak player. Improve choose_move; the rest speaks to the referee.
// Standard output is for moves only; print anything else to std::cerr.

#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using Words = std::vector<std::string>;

// One of the `legal` moves. `position` holds the words that follow `turn`.
std::string choose_move([[maybe_unused]] const Words& position, const Words& legal) {
    return legal.front();
}

int main() {
    Words legal;
    for (std::string line, kind; std::getline(std::cin, line);) {
        std::istringstream stream(line);
        stream >> kind;
        const Words words{std::istream_iterator<std::string>(stream), {}};
        if (kind == "legal") {
            legal = words;
        } else if (kind == "turn") {
            std::cout << choose_move(words, legal) << '\n';
            std::cout.flush();  // without this the referee never sees the move
        }
    }
}
