#include "games/line_counts.hpp"

#include <algorithm>

namespace arbiter {

LineCounts::Layout::Layout(const Board& shape) : board(shape), lines_through(shape.cell_count()), worth{0} {
    for (const std::vector<int>& line : board.lines()) {
        for (const int cell : line) {
            lines_through[cell].push_back(static_cast<int>(line_count));
        }
        ++line_count;
    }
    // Each of a line's last six marks makes it worth eight times as much.
    for (int marks = 1; marks <= board.line; ++marks) {
        worth.push_back(marks > 1 && board.line - marks < 6 ? worth.back() * 8 : marks);
    }
}

LineCounts::LineCounts(const Layout& layout, const Position& position)
    : layout_(&layout),
      cells_(Board::cells_of(position)),
      marks_(layout.line_count),
      side_(Board::mark_to_move(position) == 'X' ? 0 : 1),
      first_side_(position.mover == Seat::first ? side_ : 1 - side_),
      empty_(layout.board.cell_count()) {
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
        if (cells_[cell] != Board::empty) {
            count(cell, cells_[cell] == 'X' ? 0 : 1, 1);
        }
    }
}

std::optional<Value> LineCounts::outcome() const {
    if (full_lines_ > 0) {
        return Value::loss;
    }
    return empty_ == 0 ? std::optional(Value::draw) : std::nullopt;
}

// Adds a mark of `side` to the lines through the cell, or with a `change` of -1 removes one.
void LineCounts::count(int cell, int side, int change) {
    const std::int64_t* worth = layout_->worth.data();
    std::int64_t gain = 0;
    for (const int line : layout_->lines_through[cell]) {
        const int others = marks_[line][side] - (change < 0 ? 1 : 0);
        const int rivals = marks_[line][1 - side];
        // The mark raises the worth of a line that is open to its side, or closes one of the rival's.
        gain += rivals == 0 ? worth[others + 1] - worth[others] : others == 0 ? worth[rivals] : 0;
        full_lines_ += others + 1 == layout_->board.line ? change : 0;
        marks_[line][side] += change;
    }
    balance_ += gain * (side == 0 ? change : -change);
    empty_ -= change;
}

void LineCounts::play(Move move) {
    const int cell = layout_->board.cell_for(cells_, move);
    cells_[cell] = side_ == 0 ? 'X' : 'O';
    count(cell, side_, 1);
    side_ = 1 - side_;
}

void LineCounts::undo(Move move) {
    auto cell = static_cast<int>(move - 1);
    while (cells_[cell] == Board::empty) {  // with gravity, down to the column's top mark
        cell += layout_->board.columns;
    }
    side_ = 1 - side_;
    count(cell, side_, -1);
    cells_[cell] = Board::empty;
}

std::vector<Move> LineCounts::promising_moves(std::size_t most, std::int64_t& work) const {
    const Board board = layout_->board;
    work += board.cell_count();
    std::optional<int> block;
    std::vector<std::pair<std::int64_t, int>> ranked;
    ranked.reserve(empty_);
    for (int cell = 0; cell < board.cell_count(); ++cell) {
        if (!board.is_playable(cells_, cell)) {
            continue;
        }
        std::int64_t score = 0;
        for (const int line : layout_->lines_through[cell]) {
            const int mine = marks_[line][side_];
            const int theirs = marks_[line][1 - side_];
            if (mine + 1 == board.line && theirs == 0) {
                return {board.move_to(cell)};
            }
            if (theirs + 1 == board.line && mine == 0) {
                block = cell;
            }
            score += (theirs == 0 ? 3 * layout_->worth[mine + 1] : 0) +
                     (mine == 0 ? 2 * layout_->worth[theirs + 1] : 0);
        }
        const int off_centre = std::abs(2 * (cell / board.columns) + 1 - board.rows) +
                               std::abs(2 * (cell % board.columns) + 1 - board.columns);
        ranked.emplace_back(off_centre - score * (board.rows + board.columns), cell);
    }
    if (block) {
        return {board.move_to(*block)};
    }
    std::vector<Move> moves(std::min(most, ranked.size()));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(moves));
    for (std::size_t place = 0; place < moves.size(); ++place) {
        moves[place] = board.move_to(ranked[place].second);
    }
    return moves;
}

}  // namespace arbiter
