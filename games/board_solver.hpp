#pragma once

#include "common/random.hpp"
#include "games/board.hpp"

namespace arbiter {

// Solves positions on a small Board exactly, by null-window search over bit sets. What it has cached changes
// how long an answer takes, never the answer.
class BoardSolver {
public:
    virtual ~BoardSolver() = default;

    // Both need an unfinished position.
    Value value(const Position& position);
    // The first of the moves that win soonest, else that draw, else that lose latest.
    Move best_move(const Position& position);

protected:
    using Cells = std::uint64_t;

    // The transposition table takes 8 << table_bits bytes.
    BoardSolver(const Board& board, int table_bits) : board_(board), table_(std::size_t{1} << table_bits) {}

    const Board& board() const { return board_; }

    virtual Cells playable(Cells filled) const = 0;
    // The empty cells that would complete a line for the side, playable yet or not.
    virtual Cells winning_cells(Cells side, Cells rival) const = 0;
    // Whether the mover gets at least this score: 0 for a draw, else plus or minus the cells that are empty
    // before the winning move.
    virtual bool reaches(Cells mine, Cells theirs, int score) = 0;

    // Answers `reaches` from the table, or else by `search`. The key names the position in at most 50 bits.
    template <typename Search>
    bool cached(Cells key, int score, Search search) {
        Entry& slot = table_[Random(key).next() & (table_.size() - 1)];
        Entry entry = slot.key == key ? slot : Entry{.key = key};
        if (entry.lower < score && entry.upper >= score) {
            if (search()) {
                entry.lower = score;
            } else {
                entry.upper = score - 1;
            }
            slot = entry;
        }
        return entry.lower >= score;
    }

    std::vector<Cells> bit_of_cell_;  // the subclass fills it, giving a lower move a lower bit

private:
    struct Entry {
        Cells key : 50 = 0;
        std::int64_t lower : 7 = -63;
        std::int64_t upper : 7 = 63;
    };

    std::pair<Cells, Cells> sides_of(const Position& position) const;

    Board board_;
    std::vector<Entry> table_;
};

}  // namespace arbiter
