#include "games/board_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/built_in_game.hpp"
#include "games/line_counts.hpp"

namespace arbiter {
namespace {

class BoardGame final : public BuiltInGame {
public:
    BoardGame(const RuleReader& rules, const Board& board, MakeSolver maker, bool solved)
        : BuiltInGame(rules), board_(board), make_solver_(maker), solved_(solved) {}

    StartKind start_kind() const override { return StartKind::openings; }

    Position start(std::optional<std::int64_t> n) const override {
        if (n) {
            throw InputError(name() + " has no n; the rules rows and columns give its size");
        }
        return board_.blank();
    }

    std::vector<Opening> openings(std::size_t count, int moves, std::uint64_t seed) const override {
        return draw_openings(*this, opening_rules(), count, moves, seed);
    }

    Position parse_position(std::string_view text) const override { return board_.parse(text); }

    std::int64_t size(const Position& position) const override {
        return std::ranges::count(position.text, Board::empty);
    }

    // A column is open while its cell in the top row is empty, so one test serves with gravity and without.
    std::vector<Move> legal_moves(const Position& position) const override {
        const int count = position.outcome ? 0 : move_count();
        std::vector<Move> moves;
        moves.reserve(count);
        for (int cell = 0; cell < count; ++cell) {
            if (position.text[cell] == Board::empty) {
                moves.push_back(cell + 1);
            }
        }
        return moves;
    }

    std::optional<std::string> objection(const Position& position, Move move) const override {
        if (position.outcome) {
            return "the game is over";
        }
        if (move < 1 || move > move_count()) {
            return fmt::format("the {} are numbered 1 to {}", board_.gravity ? "columns" : "cells",
                               move_count());
        }
        if (const char mark = position.text[move - 1]; mark != Board::empty) {
            return board_.gravity ? "that column is full"
                                  : fmt::format("that cell already holds an {}", mark);
        }
        return std::nullopt;
    }

    Position apply(const Position& position, Move move) const override {
        return board_.with_mark(position, board_.cell_for(position.text, move));
    }

    bool solved() const override { return solved_; }

    std::optional<Solution> solve(const Position& position, Goal goal, std::int64_t& work) const override {
        return solved_ || make_solver_ == nullptr ? Game::solve(position, goal, work)
                                                  : solver().solve(position, work);
    }

    Value value(const Position& position) const override {
        return solved_ && !position.outcome ? solver().value(position) : Game::value(position);
    }

    Move best_move(const Position& position) const override {
        return solved_ ? solver().best_move(position) : Game::best_move(position);
    }

    std::unique_ptr<SearchState> search_state(const Position& position) const override {
        return std::make_unique<LineCounts>(layout_ ? *layout_ : layout_.emplace(board_), position);
    }

    std::string describe_start(const Position& start) const override {
        return size(start) == board_.cell_count() ? "empty board" : "board " + rows_of(start);
    }

    std::string describe_position(const Position& position) const override {
        return size(position) == board_.cell_count() ? "on the empty board"
                                                     : "on the board " + rows_of(position);
    }

    MoveWords describe_move(Move move) const override {
        const std::string place = (board_.gravity ? "column " : "cell ") + spell_number(move);
        return {"played " + place, "playing " + place};
    }

    std::string draw(const Position& position) const override {
        std::string text;
        for (int cell = 0; cell < board_.cell_count(); ++cell) {
            text += {position.text[cell], (cell + 1) % board_.columns == 0 ? '\n' : ' '};
        }
        return text;
    }

    Picture picture(const Position& start) const override {
        return {.kind = Picture::Kind::board,
                .columns = board_.columns,
                .numbered = !board_.gravity,
                .marks = marks_in(start)};
    }

private:
    int move_count() const { return board_.gravity ? board_.columns : board_.cell_count(); }

    std::string rows_of(const Position& position) const {
        return in_rows(Board::cells_of(position), board_.columns);
    }

    OpeningRules opening_rules() const override {
        const unsigned images = board_.gravity ? 2 : board_.rows == board_.columns ? 8 : 4;
        return {[this](const Position& position) { return central_moves(position); },
                [this, images](const Position& position) {
                    return least_image(Board::cells_of(position), board_.columns, images);
                },
                2 * board_.line - 5};
    }

    // Openings keep to the middle of a large board, since a mark far from it wastes a move.
    std::vector<Move> central_moves(const Position& position) const {
        constexpr int widest = 7;
        std::vector<Move> all;
        std::vector<Move> central;
        for (int cell = 0; cell < board_.cell_count(); ++cell) {
            if (board_.is_playable(position.text, cell)) {
                all.push_back(board_.move_to(cell));
                if (std::abs(2 * (cell % board_.columns) + 1 - board_.columns) <= widest &&
                    (board_.gravity || std::abs(2 * (cell / board_.columns) + 1 - board_.rows) <= widest)) {
                    central.push_back(all.back());
                }
            }
        }
        return central.empty() ? all : central;
    }

    BoardSolver& solver() const { return solver_ ? *solver_ : *(solver_ = make_solver_(board_)); }

    Board board_;
    MakeSolver make_solver_;
    bool solved_;
    // Both are large, so they are made when first needed.
    mutable std::unique_ptr<BoardSolver> solver_;
    mutable std::optional<LineCounts::Layout> layout_;
};

}  // namespace

std::unique_ptr<Game> make_board_game(const RuleReader& rules, const Board& board, MakeSolver maker,
                                      bool solved) {
    return std::make_unique<BoardGame>(rules, board, maker, solved);
}

}  // namespace arbiter
