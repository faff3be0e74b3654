#include "games/tiles.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace arbiter {
namespace {

// The cell that is `place` steps from the edge that the tiles of this line move to.
int cell_along(int direction, int line, int place) {
    const int step = direction % 2 == 0 ? place : 3 - place;
    return direction < 2 ? 4 * step + line : 4 * line + step;
}

// Lines that rise and fall, and large tiles that have not merged, count against a board.
double promise_of(const Tiles& tiles) {
    int promise = 0;
    for (const int direction : {0, 2}) {
        for (int line = 0; line < 4; ++line) {
            std::array<int, 2> slopes{};
            for (int place = 0, last = 0; place < 4; ++place) {
                const int power = tiles[cell_along(direction, line, place)];
                const int weight = power * power * power;
                slopes[weight > last ? 0 : 1] += place > 0 ? std::abs(weight - last) : 0;
                promise += power == 0 ? 20 : (weight == last ? 30 : 0) - weight;
                last = weight;
            }
            promise -= 4 * std::min(slopes[0], slopes[1]);
        }
    }
    return promise;
}

std::pair<double, int> best_slide(const Tiles& tiles, int depth);

double after_new_tile(Tiles tiles, int depth) {
    double sum = 0;
    int empty = 0;
    for (std::uint8_t& cell : tiles) {
        if (cell == 0) {
            ++empty;
            for (const auto& [power, chance] : {std::pair(1, 0.9), std::pair(2, 0.1)}) {
                cell = power;
                sum += chance * best_slide(tiles, depth).first;
            }
            cell = 0;
        }
    }
    return sum / empty;
}

std::pair<double, int> best_slide(const Tiles& tiles, int depth) {
    constexpr double game_over = -100'000;
    std::pair best(game_over, -1);
    for (int direction = 0; direction < 4; ++direction) {
        if (Tiles moved = tiles; slide(moved, direction) > 0 || moved != tiles) {
            const double worth = depth > 1 ? after_new_tile(moved, depth - 1) : promise_of(moved);
            best = best.second < 0 || worth > best.first ? std::pair(worth, direction) : best;
        }
    }
    return best;
}

}  // namespace

int slide(Tiles& tiles, int direction) {
    int merged = 0;
    for (int line = 0; line < 4; ++line) {
        std::uint8_t* open = nullptr;  // the last tile, unless it has merged
        for (int place = 0, filled = 0; place < 4; ++place) {
            const std::uint8_t power = std::exchange(tiles[cell_along(direction, line, place)], 0);
            if (open != nullptr && *open == power) {
                merged += 1 << ++*std::exchange(open, nullptr);
            } else if (power != 0) {
                open = &tiles[cell_along(direction, line, filled++)];
                *open = power;
            }
        }
    }
    return merged;
}

bool can_slide(Tiles tiles, int direction) {
    const Tiles before = tiles;
    slide(tiles, direction);
    return tiles != before;
}

int expectimax_move(const Tiles& tiles, int depth) {
    return best_slide(tiles, depth).second;
}

}  // namespace arbiter
