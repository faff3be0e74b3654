#pragma once

#include "games/game.hpp"

namespace arbiter {

// The board of a game in which X and O add marks in turn, X first, and `line` in a row wins. Cells count
// from 0, row by row. A position's text is "<cells> <mark to move>".
struct Board {
    static constexpr char empty = '.';
    static constexpr int longest_side = 32;

    int rows = 0;
    int columns = 0;
    int line = 0;
    bool gravity = false;  // a mark falls to the lowest empty cell of its column

    int cell_count() const { return rows * columns; }
    static std::string_view cells_of(const Position& position) {
        return std::string_view(position.text).substr(0, position.text.size() - 2);
    }
    static char mark_to_move(const Position& position) { return position.text.back(); }

    bool is_playable(std::string_view cells, int cell) const {
        return cells[cell] == empty &&
               (!gravity || cell + columns >= cell_count() || cells[cell + columns] != empty);
    }
    Move move_to(int cell) const { return (gravity ? cell % columns : cell) + 1; }
    // The cell that a legal move marks.
    int cell_for(std::string_view cells, Move move) const {
        int cell = static_cast<int>(move - 1) + (gravity ? cell_count() - columns : 0);
        while (cells[cell] != empty) {
            cell -= columns;
        }
        return cell;
    }

    Position blank() const { return {std::string(cell_count(), empty) + " X"}; }
    // The cell must be empty.
    Position with_mark(const Position& position, int cell) const;
    // Throws InputError unless taking turns can fill the board in this way.
    Position parse(std::string_view text) const;

    // Every way to win, as its cells.
    std::vector<std::vector<int>> lines() const;
};

}  // namespace arbiter
