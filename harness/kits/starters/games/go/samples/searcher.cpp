// Looks five moves ahead for stones and liberties, and never fills an eye of its own.
// expect: pass

#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>

namespace {

constexpr int beyond = 100'000;

// Sets of points, in rows of six bits so that no step wraps around.
using Points = unsigned;
constexpr Points board = 0b011111'011111'011111'011111'011111;

Points beside(Points points) {
    return (points << 1U | points >> 1U | points << 6U | points >> 6U) & board;
}

int count(Points points) {
    return __builtin_popcount(points);
}

// The stones whose groups have a liberty.
Points alive(Points stones, Points others) {
    Points reached = board & ~(stones | others);
    for (Points before = 0; reached != before;) {
        before = reached;
        reached |= beside(reached) & stones;
    }
    return reached & stones;
}

int worth(Points own, Points rival) {
    return 4 * count(own) + count(beside(own) & ~(own | rival)) +
           3 * count(board & ~(own | rival | beside(board & ~own)));
}

// What a stone at the point is worth; 0 is a pass.
int search(Points own, Points rival, Points point, int depth, int beta) {
    rival = alive(rival, own | point);
    if (point != 0 && ((beside(point) & ~own) == 0 || alive(own | point, rival) != (own | point))) {
        return -beyond;
    }
    own |= point;
    int least =
        depth == 0 ? worth(own, rival) - worth(rival, own) : -search(rival, own, 0, depth - 1, beyond);
    for (Points open = board & ~(own | rival); depth > 0 && open != 0 && least > -beta; open &= open - 1) {
        least = std::min(least, -search(rival, own, open & -open, depth - 1, -least));
    }
    return least;
}

std::string choose(const std::string& cells, char mark, const std::string& legal) {
    Points own = 0;
    Points rival = 0;
    for (int cell = 0; cell < 25; ++cell) {
        (cells[cell] == mark ? own : rival) |= cells[cell] == '.' ? 0 : 1U << (cell / 5 * 6 + cell % 5);
    }
    std::string best = "pass";
    int most = -beyond;
    std::istringstream moves(legal);
    for (std::string move; moves >> move && move != "pass";) {
        if (const int score = search(own, rival, 1U << ((move[1] - '1') * 6 + move[0] - 'a'), 4, -most);
            score > most) {
            most = score;
            best = move;
        }
    }
    return best;
}

}  // namespace

int main() {
    for (std::string word, legal, cells, mark; std::cin >> word;) {
        if (word == "legal") {
            std::getline(std::cin, legal);
        } else if (word == "turn" && std::cin >> cells >> mark) {
            std::cout << choose(cells, mark[0], legal) << '\n' << std::flush;
        }
    }
}
