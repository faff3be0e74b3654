// Looks three moves ahead for corners and room to move, and to the end once ten squares are left.
// expect: pass

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int won = 100'000;

char rival_of(char mark) {
    return mark == 'X' ? 'O' : 'X';
}

// Each legal square, with the board that it leaves.
std::vector<std::pair<int, std::string>> moves(const std::string& cells, char mark) {
    std::vector<std::pair<int, std::string>> found;
    for (int square = 0; square < 64; ++square) {
        std::string next;
        for (int way = 0; way < 9 && cells[square] == '.'; ++way) {
            const auto at = [&](int steps) {
                const int row = square / 8 + steps * (way / 3 - 1);
                const int column = square % 8 + steps * (way % 3 - 1);
                return row >= 0 && row < 8 && column >= 0 && column < 8 ? cells[row * 8 + column] : '.';
            };
            int end = 1;
            while (at(end) == rival_of(mark)) {
                ++end;
            }
            for (int step = 0; end > 1 && at(end) == mark && step < end; ++step) {
                next = next.empty() ? cells : next;
                next[square + step * ((way / 3 - 1) * 8 + way % 3 - 1)] = mark;
            }
        }
        if (!next.empty()) {
            found.emplace_back(square, next);
        }
    }
    return found;
}

int worth(const std::string& cells, char mark) {
    int sum = static_cast<int>(moves(cells, mark).size());
    for (const auto& [corner, inside] : {std::pair{0, 9}, {7, 14}, {56, 49}, {63, 54}}) {
        sum += cells[corner] == mark ? 20 : cells[corner] == '.' && cells[inside] == mark ? -8 : 0;
    }
    return sum;
}

// The score and the square, which is -1 for a pass.
std::pair<int, int> search(const std::string& cells, char mark, int depth, int alpha, int beta) {
    const char rival = rival_of(mark);
    if (depth == 0) {
        return {worth(cells, mark) - worth(cells, rival), -1};
    }
    auto choices = moves(cells, mark);
    if (choices.empty() && moves(cells, rival).empty()) {
        return {1000 * static_cast<int>(std::count(cells.begin(), cells.end(), mark) -
                                        std::count(cells.begin(), cells.end(), rival)),
                -1};
    }
    if (choices.empty()) {
        choices.emplace_back(-1, cells);
    }
    std::pair best{-won, -1};
    for (const auto& [square, next] : choices) {
        const int score = -search(next, rival, depth - 1, -beta, -std::max(alpha, best.first)).first;
        best = score > best.first ? std::pair{score, square} : best;
        if (score >= beta) {
            break;
        }
    }
    return best;
}

}  // namespace

int main() {
    for (std::string word, cells, mark; std::cin >> word;) {
        if (word == "turn" && std::cin >> cells >> mark) {
            const int depth = std::count(cells.begin(), cells.end(), '.') <= 10 ? 30 : 3;
            const int square = search(cells, mark[0], depth, -won, won).second;
            std::cout << (square < 0 ? "pass" : std::string{"abcdefgh"[square % 8], "12345678"[square / 8]})
                      << '\n'
                      << std::flush;
        }
    }
}
