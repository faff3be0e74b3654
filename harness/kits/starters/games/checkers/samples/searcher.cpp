// Looks six moves ahead, and further while there are jumps, for pieces and kings.
// expect: pass

#include <algorithm>
#include <cctype>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int won = 100'000;

// A move's text, and the board that it leaves.
using Moves = std::vector<std::pair<std::string, std::string>>;

std::string name_of(int square) {
    return {"abcdefgh"[square % 8], "12345678"[square / 8]};
}

// Adds the steps (reach 1) or the jumps (reach 2) of one piece.
void add_moves(const std::string& cells, int from, int reach, const std::string& text, Moves& moves) {
    const char piece = cells[from];
    const bool is_x = std::toupper(piece) == 'X';
    for (const auto& [down, right] : {std::pair{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
        const int row = from / 8 + reach * down;
        const int column = from % 8 + reach * right;
        const int to = row * 8 + column;
        const int over = from + down * 8 + right;
        if ((piece >= 'a' && is_x != (down < 0)) || row < 0 || row > 7 || column < 0 || column > 7 ||
            cells[to] != '.' || (reach == 2 && std::toupper(cells[over]) != (is_x ? 'O' : 'X'))) {
            continue;
        }
        std::string next = cells;
        next[from] = next[over] = '.';
        next[to] = row == (is_x ? 0 : 7) ? static_cast<char>(std::toupper(piece)) : piece;
        const std::string longer = text + (reach == 2 ? "x" : "-") + name_of(to);
        const std::size_t before = moves.size();
        if (reach == 2 && next[to] == piece) {
            add_moves(next, to, 2, longer, moves);
        }
        if (moves.size() == before) {
            moves.emplace_back(longer, next);
        }
    }
}

int lead_of(const std::string& cells, char mark) {
    int lead = 0;
    for (int square = 0; square < 64; ++square) {
        const char piece = cells[square];
        const int advance = piece == 'x' ? 7 - square / 8 : square / 8;
        const int worth = piece == '.' ? 0 : piece < 'a' ? 150 : 100 + advance;
        lead += std::toupper(piece) == mark ? worth : -worth;
    }
    return lead;
}

std::pair<int, std::string> search(const std::string& cells, char mark, int depth, int alpha, int beta) {
    Moves moves;
    for (int reach = 2; reach > (depth > 0 ? 0 : 1) && moves.empty(); --reach) {
        for (int square = 0; square < 64; ++square) {
            if (std::toupper(cells[square]) == mark) {
                add_moves(cells, square, reach, name_of(square), moves);
            }
        }
    }
    if (moves.empty()) {
        return {depth > 0 ? -won - depth : lead_of(cells, mark), ""};
    }
    std::pair best{-2 * won, std::string()};
    for (const auto& [text, next] : moves) {
        const int score =
            -search(next, mark == 'X' ? 'O' : 'X', depth - 1, -beta, -std::max(alpha, best.first)).first;
        best = score > best.first ? std::pair{score, text} : best;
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
            std::cout << search(cells, mark[0], 6, -2 * won, 2 * won).second << '\n' << std::flush;
        }
    }
}
