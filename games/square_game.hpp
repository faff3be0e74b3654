#pragma once

#include "games/bits.hpp"
#include "games/compact_game.hpp"

namespace arbiter {

// A square as a move. It is written as its column, from a, and its row, from 1 at the top: "d3".
constexpr Move square_at(int row, int column) {
    return row * 32 + column;
}
constexpr int row_of(Move square) {
    return static_cast<int>(square >> 5U);
}
constexpr int column_of(Move square) {
    return static_cast<int>(square & 31U);
}
inline constexpr Move pass_move = -1;

// Any letter and a number up to 99, whether or not a board has that square.
std::optional<Move> parse_square(std::string_view text);
std::string name_square(Move square);

// The text side of a game on a board with named squares. A position is "<cells> <mark to move>", the cells
// row by row from the top, and perhaps more words. X starts.
class SquareGame : public BuiltInGame {
public:
    struct Shape {
        int rows = 0;
        int columns = 0;
        bool is_symmetric = true;  // mirror images and rotations play alike
    };

    SquareGame(const RuleReader& rules, const Shape& shape) : BuiltInGame(rules), shape_(shape) {}

    // A square, or `pass`, in either letter case.
    std::optional<Move> parse_move(std::string_view text) const override;
    std::string format_move(Move move) const override;

    std::string describe_start(const Position& start) const override;
    MoveWords describe_move(Move move) const override;
    std::string draw(const Position& position) const override;
    Picture picture(const Position& start) const override;

protected:
    int rows() const { return shape_.rows; }
    int columns() const { return shape_.columns; }
    bool contains(Move square) const {
        return square >= 0 && row_of(square) < rows() && column_of(square) < columns();
    }
    // "the board runs from a1 to h8"
    std::string name_edges() const;

    struct Words {
        std::string cells;
        bool x_moves = true;
        std::vector<std::string> rest;
    };

    // Throws InputError unless the cells are all `letters`. `rest` says what may follow the mark, if
    // anything.
    Words read_words(std::string_view text, std::string_view letters, std::string_view rest = "") const;

    // Calls `visit` with each cell's letter, row and column.
    template <typename Visit>
    void for_each_letter(const std::string& cells, Visit visit) const {
        for (int row = 0; row < rows(); ++row) {
            for (int column = 0; column < columns(); ++column) {
                visit(cells[row * columns() + column], row, column);
            }
        }
    }

    // The first two words, from the letter at each row and column.
    template <typename LetterAt>
    std::string write_words(bool x_moves, LetterAt letter_at) const {
        std::string text(rows() * columns(), '.');
        for_each_letter(text, [&](char, int row, int column) {
            text[row * columns() + column] = letter_at(row, column);
        });
        return text += x_moves ? " X" : " O";
    }

    OpeningRules opening_rules() const override;

private:
    Shape shape_;
};

}  // namespace arbiter
