#include "games/board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "games/built_in_game.hpp"

namespace arbiter {
namespace {

struct Step {
    int down;
    int right;
};

constexpr std::array<Step, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

char other_mark(char mark) {
    return mark == 'X' ? 'O' : 'X';
}

bool contains(const Board& board, int row, int column) {
    return row >= 0 && row < board.rows && column >= 0 && column < board.columns;
}

bool is_in_a_line(const Board& board, std::string_view cells, int cell) {
    const auto run = [&](int down, int right) {
        int length = 0;
        for (int row = cell / board.columns + down, column = cell % board.columns + right;
             contains(board, row, column) && cells[row * board.columns + column] == cells[cell];
             row += down, column += right) {
            ++length;
        }
        return length;
    };
    return std::ranges::any_of(directions, [&](Step step) {
        return 1 + run(step.down, step.right) + run(-step.down, -step.right) >= board.line;
    });
}

bool has_line(const Board& board, std::string_view cells, char mark) {
    for (int cell = 0; cell < board.cell_count(); ++cell) {
        if (cells[cell] == mark && is_in_a_line(board, cells, cell)) {
            return true;
        }
    }
    return false;
}

bool one_move_made_every_line(const Board& board, std::string cells, char mark) {
    for (int index = 0; index < board.cell_count(); ++index) {
        const bool covered =
            board.gravity && index >= board.columns && cells[index - board.columns] != Board::empty;
        if (char& cell = cells[index]; cell == mark && !covered) {
            cell = Board::empty;
            if (!has_line(board, cells, mark)) {
                return true;
            }
            cell = mark;
        }
    }
    return false;
}

std::optional<Value> outcome_of(std::string_view cells, bool line_made) {
    if (line_made) {
        return Value::loss;
    }
    return cells.find(Board::empty) == std::string_view::npos ? std::optional(Value::draw) : std::nullopt;
}

}  // namespace

Position Board::with_mark(const Position& position, int cell) const {
    Position next = position;
    next.text[cell] = mark_to_move(position);
    next.text.back() = other_mark(mark_to_move(position));
    next.mover = other(position.mover);
    next.outcome = outcome_of(cells_of(next), is_in_a_line(*this, cells_of(next), cell));
    return next;
}

Position Board::parse(std::string_view text) const {
    const std::vector<std::string> words = split_words(text);
    if (words.size() != 2 || std::ssize(words[0]) != cell_count() ||
        words[0].find_first_not_of("XO.") != std::string::npos || (words[1] != "X" && words[1] != "O")) {
        refuse_position(text,
                        fmt::format("expected {} of X, O and \".\", a space, and X or O", cell_count()));
    }
    const std::string& cells = words[0];
    const char mover = words[1][0];
    if (std::ranges::count(cells, 'X') - std::ranges::count(cells, 'O') != (mover == 'X' ? 0 : 1)) {
        refuse_position(text, "X starts, and the sides take turns");
    }
    for (int cell = 0; gravity && cell + columns < cell_count(); ++cell) {
        if (cells[cell] != empty && cells[cell + columns] == empty) {
            refuse_position(text, "a mark hangs above an empty cell; the top row comes first");
        }
    }
    const bool line_made = has_line(*this, cells, other_mark(mover));
    if (has_line(*this, cells, mover) ||
        (line_made && !one_move_made_every_line(*this, cells, other_mark(mover)))) {
        refuse_position(text, "the game would have ended earlier");
    }
    return {cells + ' ' + mover, outcome_of(cells, line_made)};
}

std::vector<std::vector<int>> Board::lines() const {
    std::vector<std::vector<int>> all;
    for (int cell = 0; cell < cell_count(); ++cell) {
        for (const auto [down, right] : directions) {
            if (contains(*this, cell / columns + (line - 1) * down, cell % columns + (line - 1) * right)) {
                std::vector<int>& cells = all.emplace_back();
                for (int i = 0; i < line; ++i) {
                    cells.push_back(cell + i * (down * columns + right));
                }
            }
        }
    }
    return all;
}

}  // namespace arbiter
