// Isolation on `rows` by `columns` squares. Each side has one piece, which it first puts on any open square
// and then moves as a knight. A square that a piece has stood on, shown as #, is closed for good. The side
// that cannot move loses.

#include "games/square_game.hpp"

namespace arbiter {
namespace {

constexpr int knights_stride = 16;
constexpr std::int16_t off_board = knights_stride * knights_stride;
using Squares = std::bitset<off_board>;

struct Knights {
    Squares open;
    std::int16_t mine = off_board;
    std::int16_t theirs = off_board;
    bool x_moves = true;
};

class Isolation final : public CompactGame<Isolation, Knights, SquareGame> {
public:
    static constexpr const char* size_noun = "open square";

    Isolation(const RuleReader& rules, const Shape& shape) : CompactGame(rules, shape) {
        for (int cell = 0; cell < off_board; ++cell) {
            reach_[off_board][cell] = contains(square_of(cell));
        }
        for_each_cell(reach_[off_board], [&](int from) {
            for_each_cell(reach_[off_board], [&](int to) {
                reach_[from][to] = std::abs((from / knights_stride - to / knights_stride) *
                                            (from % knights_stride - to % knights_stride)) == 2;
            });
        });
    }

    bool solved() const override { return rows() * columns() <= 25; }
    static int cost() { return 3; }

    Knights first_state() const { return {reach_[off_board]}; }

    Knights read(std::string_view text) const {
        const Words words = read_words(text, "XO#.");
        Knights state{.x_moves = words.x_moves};
        for_each_letter(words.cells, [&](char letter, int row, int column) {
            const auto cell = static_cast<std::int16_t>(row * knights_stride + column);
            state.open[cell] = letter == '.';
            if ((letter == 'X' || letter == 'O') &&
                std::exchange((letter == 'X') == state.x_moves ? state.mine : state.theirs, cell) !=
                    off_board) {
                refuse_position(text, "each side has one piece");
            }
        });
        return state;
    }

    std::string write(const Knights& state) const {
        return write_words(state.x_moves, [&](int row, int column) {
            const int cell = row * knights_stride + column;
            if (cell == state.mine || cell == state.theirs) {
                return (cell == state.mine) == state.x_moves ? 'X' : 'O';
            }
            return state.open[cell] ? '.' : '#';
        });
    }

    static int size_of(const Knights& state) { return count(state.open); }
    bool is_over(const Knights& state) const { return (reach_[state.mine] & state.open).none(); }

    void add_moves(const Knights& state, std::vector<Move>& moves) const {
        for_each_cell(reach_[state.mine] & state.open, [&](int cell) { moves.push_back(square_of(cell)); });
    }

    static bool play(Knights& state, Move move) {
        state.mine = std::exchange(
            state.theirs, static_cast<std::int16_t>(row_of(move) * knights_stride + column_of(move)));
        state.open[state.theirs] = false;
        state.x_moves = !state.x_moves;
        return false;
    }

    std::string why_not(const Knights& /*state*/, Move move) const {
        return move == pass_move || contains(move) ? "" : name_edges();
    }

    // A win is the better for coming sooner.
    static int result(const Knights& state) { return -1 - size_of(state); }

    // The ways to make two more moves, less the rival's.
    int evaluate(const Knights& state) const {
        const auto paths = [&](int from) {
            int total = 0;
            for_each_cell(reach_[from] & state.open,
                          [&](int cell) { total += 1 + count(reach_[cell] & state.open); });
            return total;
        };
        return paths(state.mine) - paths(state.theirs);
    }

    static auto key(const Knights& state) {
        return std::optional(pack(state.open, state.mine, state.theirs));
    }

private:
    static Move square_of(int cell) { return square_at(cell / knights_stride, cell % knights_stride); }

    std::array<Squares, off_board + 1> reach_;  // in one move, from each square and from off the board
};

}  // namespace

std::unique_ptr<Game> make_isolation(RuleReader& rules) {
    SquareGame::Shape shape;
    shape.rows = static_cast<int>(rules.integer("rows", 7, 1, knights_stride));
    shape.columns = static_cast<int>(rules.integer("columns", 7, 1, knights_stride));
    return std::make_unique<Isolation>(rules, shape);
}

}  // namespace arbiter
