// expect: pass
// Looks three moves ahead, with every new 2, and likes boards whose tiles fall away from one corner.

#include <algorithm>
#include <array>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>

namespace {

using Board = std::array<int, 16>;

// The directions are up, down, left and right.
Board moved(const Board& board, int direction) {
    Board next{};
    for (int line = 0; line < 4; ++line) {
        const auto cell = [&](int place) {
            const int step = direction % 2 == 0 ? place : 3 - place;
            return direction < 2 ? 4 * step + line : 4 * line + step;
        };
        for (int place = 0, filled = 0, open = -1; place < 4; ++place) {
            const int tile = board[cell(place)];
            if (tile == open) {
                next[cell(filled - 1)] *= 2;
                open = -1;
            } else if (tile != 0) {
                next[cell(filled++)] = open = tile;
            }
        }
    }
    return next;
}

double promise(const Board& board) {
    double sum = 0;
    double weight = 1;
    for (const int cell : {0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12}) {
        sum += board[cell] * (weight *= 0.6);
    }
    return sum;
}

std::pair<double, int> best_move(const Board& board, int depth) {
    std::pair<double, int> best{-1, 0};
    for (int direction = 0; direction < 4; ++direction) {
        Board next = moved(board, direction);
        if (next == board) {
            continue;
        }
        double worth = depth == 1 ? promise(next) : 0;
        const auto empty = static_cast<double>(std::count(next.begin(), next.end(), 0));
        for (int& cell : next) {
            if (depth > 1 && cell == 0) {
                cell = 2;
                worth += std::max(best_move(next, depth - 1).first, 0.0) / empty;
                cell = 0;
            }
        }
        best = std::max(best, {worth, direction});
    }
    return best;
}

}  // namespace

int main() {
    const std::array names{"up", "down", "left", "right"};
    for (std::string line, kind; std::getline(std::cin, line);) {
        std::istringstream words(line);
        if (words >> kind && kind == "turn") {
            Board board{};
            for (int& tile : board) {
                words >> tile;
            }
            std::cout << names.at(best_move(board, 3).second) << '\n' << std::flush;
        }
    }
}
