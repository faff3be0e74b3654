#pragma once

#include "games/board.hpp"
#include "games/solver_table.hpp"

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
    // As `Game::solve`. It begins with an empty table, and takes any move that keeps the value.
    std::optional<Solution> solve(const Position& position, std::int64_t& work);

protected:
    using Cells = std::uint64_t;

    explicit BoardSolver(const Board& board) : board_(board) {}

    const Board& board() const { return board_; }

    virtual Cells playable(Cells filled) const = 0;
    // The empty cells that would complete a line for the side, playable yet or not.
    virtual Cells winning_cells(Cells side, Cells rival) const = 0;
    // Whether the mover gets at least this score: 0 for a draw, else plus or minus the cells that are empty
    // before the winning move.
    virtual bool reaches(Cells mine, Cells theirs, int score) = 0;

    // The playable cells, the likeliest to be best first.
    virtual std::vector<Cells> ordered_moves(Cells mine, Cells theirs) const;

    // Answers `reaches` from the table, or else by `search`. The key names the position.
    template <typename Search>
    bool cached(Cells key, int score, Search search) {
        Entry entry = table_.find(key);
        if (entry.lower < score && entry.upper >= score) {
            const std::int64_t before = work_;
            work_ -= 3;
            if (work_ < 0) {
                throw OutOfWork{};
            }
            if (search()) {
                entry.lower = static_cast<std::int16_t>(score);
            } else {
                entry.upper = static_cast<std::int16_t>(score - 1);
            }
            table_.store(entry, before - work_);
        }
        return entry.lower >= score;
    }

    void prefetch(Cells key) const { table_.prefetch(key); }
    bool is_known_below(Cells key, int score) const { return table_.find(key).upper < score; }

    std::vector<Cells> bit_of_cell_;  // the subclass fills it, giving a lower move a lower bit

private:
    struct Entry {
        Cells key = 0;
        std::int16_t lower = INT16_MIN;
        std::int16_t upper = INT16_MAX;
        std::uint8_t effort = 0;
    };

    std::pair<Cells, Cells> sides_of(const Position& position) const;
    Move first_of(Cells moves) const;

    Board board_;
    SolverTable<Entry> table_{std::size_t{64} << 20U};
    std::int64_t work_ = INT64_MAX;
};

}  // namespace arbiter
