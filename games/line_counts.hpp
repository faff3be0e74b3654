#pragma once

#include <array>

#include "games/board.hpp"
#include "games/search_state.hpp"

namespace arbiter {

// The search state of a Board. It counts the marks in every possible line, so a move costs a few steps
// however large the board is.
class LineCounts final : public SearchState {
public:
    // What all positions on one board share. It must outlive them.
    struct Layout {
        explicit Layout(const Board& shape);

        Board board;
        std::size_t line_count = 0;
        std::vector<std::vector<int>> lines_through;  // by cell
        std::vector<std::int64_t> worth;              // of a line that is still open, by its marks
    };

    LineCounts(const Layout& layout, const Position& position);
    std::unique_ptr<SearchState> clone() const override { return std::make_unique<LineCounts>(*this); }

    Seat mover() const override { return side_ == first_side_ ? Seat::first : Seat::second; }
    std::optional<Value> outcome() const override;
    // What the lines still open to the mover are worth, less those open to its rival.
    std::int64_t evaluate() const override { return side_ == 0 ? balance_ : -balance_; }

    bool is_selective() const override { return true; }
    // A move that wins is forced, and failing that, one that stops a win.
    std::vector<Move> promising_moves(std::size_t most, std::int64_t& work) const override;
    void play(Move move) override;
    void undo(Move move) override;

private:
    void count(int cell, int side, int change);

    const Layout* layout_;
    std::string cells_;
    std::vector<std::array<std::uint8_t, 2>> marks_;  // by line and side
    int side_;                                        // to move: 0 for X, 1 for O
    int first_side_;                                  // the side in the first seat
    int empty_;
    int full_lines_ = 0;
    std::int64_t balance_ = 0;  // for X
};

}  // namespace arbiter
