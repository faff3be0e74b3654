// English checkers on a board whose top right square is dark. X starts, at the bottom. A man (x or o) steps
// or jumps forward along a diagonal, and a king (X or O) either way. A side that can jump must, and goes on
// while it can. A man that reaches the far row is crowned, which ends its move. The side that cannot move
// loses. `draw_after` moves in a row with no jump are a draw; a position's last word counts them down. Unless
// `draw_counts` is `all`, a man's move begins the count anew.

#include "games/square_game.hpp"

namespace arbiter {
namespace {

// Only dark squares have a bit. In rows of 13 squares every second one is dark, and no step wraps around.
constexpr int widest_draughts = 12;
constexpr std::array<int, 4> diagonals{-7, -6, 6, 7};  // two up, then two down

// A move as a number: the cell that it leaves, whether it jumps, two bits for each diagonal, and a closing 1.
// Two squares that make no step or jump are a number below `pass_move`.
struct Path {
    static constexpr int longest = 27;

    int from = 0;
    bool jumps = false;
    std::uint64_t turns = 0;
    int length = 0;

    Path then(int way) const { return {from, jumps, turns | std::uint64_t(way) << (2 * length), length + 1}; }
    Move move() const {
        return static_cast<Move>((turns | std::uint64_t{1} << (2 * length)) << 8U) | (jumps ? 128 : 0) | from;
    }

    // Calls `visit` with the cell that each part begins on, and its diagonal. Returns the last cell.
    template <typename Visit>
    static int follow(Move move, Visit visit) {
        int cell = static_cast<int>(move & 127);
        for (Move turns = move >> 8U; turns > 1; turns >>= 2U) {
            visit(cell, diagonals[turns & 3]);
            cell += diagonals[turns & 3] * (is_jump(move) ? 2 : 1);
        }
        return cell;
    }
    static bool is_jump(Move move) { return (move & 128) != 0; }
};

struct Pieces {
    Bits128 mine = 0;
    Bits128 theirs = 0;
    Bits128 kings = 0;
    std::int16_t until_draw = 0;
    bool x_moves = true;
};

struct CheckersRules {
    int rows = 0;
    int columns = 0;
    int men_rows = 0;
    std::int16_t draw_after = 0;
    bool counts_men = false;  // toward the draw
};

class Checkers final : public CompactGame<Checkers, Pieces, SquareGame> {
public:
    static constexpr bool can_drag_on = true;
    static constexpr const char* size_noun = "piece";
    static constexpr const char* size_words = "with {} on the board";

    Checkers(const RuleReader& rules, const CheckersRules& terms)
        : CompactGame(rules, {terms.rows, terms.columns, false}),
          men_rows_(terms.men_rows),
          draw_after_(terms.draw_after),
          counts_men_(terms.counts_men) {
        for (int row = 0; row < rows(); ++row) {
            for (int column = is_dark(row, 0) ? 0 : 1; column < columns(); column += 2) {
                rows_[row] |= only<Bits128>(dark_cell(row, column));
            }
            all_ |= rows_[row];
        }
    }

    bool solved() const override { return rows() == 4 && columns() == 4 && draw_after_ <= 100; }
    static int cost() { return 3; }

    Pieces first_state() const {
        Pieces state{.until_draw = draw_after_};
        for (int row = 0; row < men_rows_; ++row) {
            state.theirs |= rows_[row];
            state.mine |= rows_[rows() - 1 - row];
        }
        return state;
    }

    Pieces read(std::string_view text) const {
        const Words words = read_words(text, "xoXO.", "the moves left before a draw");
        const std::int64_t left =
            words.rest.empty() ? draw_after_ : parse_integer(words.rest[0]).value_or(-1);
        if (left < 0 || left > draw_after_ || words.rest.size() > 1) {
            refuse_position(
                text, fmt::format("its last word is the moves left before a draw, 0 to {}", draw_after_));
        }
        Pieces state{.until_draw = static_cast<std::int16_t>(left), .x_moves = words.x_moves};
        for_each_letter(words.cells, [&](char letter, int row, int column) {
            if (letter == '.') {
                return;
            }
            if (!is_dark(row, column) || (letter == 'x' && row == 0) ||
                (letter == 'o' && row == rows() - 1)) {
                refuse_position(
                    text, fmt::format("{} cannot stand on {}", letter, name_square(square_at(row, column))));
            }
            const auto cell = only<Bits128>(dark_cell(row, column));
            ((letter == 'x' || letter == 'X') == state.x_moves ? state.mine : state.theirs) |= cell;
            state.kings |= letter == 'X' || letter == 'O' ? cell : 0;
        });
        return state;
    }

    std::string write(const Pieces& state) const {
        const auto letter_at = [&](int row, int column) {
            const int cell = dark_cell(row, column);
            if (!is_dark(row, column) || !has(state.mine | state.theirs, cell)) {
                return '.';
            }
            return (has(state.mine, cell) == state.x_moves ? "xX" : "oO")[has(state.kings, cell) ? 1 : 0];
        };
        return write_words(state.x_moves, letter_at) + ' ' + std::to_string(state.until_draw);
    }

    static int size_of(const Pieces& state) { return count(state.mine | state.theirs); }
    bool is_over(const Pieces& state) const { return state.until_draw == 0 || is_stuck(state); }

    void add_moves(const Pieces& state, std::vector<Move>& moves) const {
        if (state.until_draw == 0) {
            return;
        }
        const Bits128 jumping = jumpers(state);
        for_each_cell(jumping, [&](int from) { add_jumps(state, {from, true}, from, state.theirs, moves); });
        for (int way = 0; way < 4 && jumping == 0; ++way) {
            for_each_cell(steppers(state, way),
                          [&](int from) { moves.push_back(Path{from}.then(way).move()); });
        }
    }

    bool play(Pieces& state, Move move) const {
        const auto from = only<Bits128>(static_cast<int>(move & 127));
        const auto to = only<Bits128>(Path::follow(move, [&](int cell, int step) {
            state.theirs &= ~only<Bits128>(cell + step);  // nothing, where it only steps
        }));
        const bool is_king = any(state.kings & from);
        const Bits128 stay = state.mine & ~from;
        const bool ends_as_king = is_king || any(to & rows_[state.x_moves ? 0 : rows() - 1]);
        state = {state.theirs, stay | to, (state.kings & (stay | state.theirs)) | (ends_as_king ? to : 0),
                 (is_king || counts_men_) && !Path::is_jump(move)
                     ? static_cast<std::int16_t>(state.until_draw - 1)
                     : draw_after_,
                 !state.x_moves};
        return false;
    }

    std::string why_not(const Pieces& state, Move /*move*/) const {
        return jumpers(state) == 0 ? ""
                                   : "a side that can jump must, and as far as it can; " +
                                         name_legal_moves(*this, {write(state)});
    }

    int result(const Pieces& state) const { return is_stuck(state) ? -1 : 0; }

    // Pieces count for most. The side ahead gains by exchanges, and by closing in with its kings.
    int evaluate(const Pieces& state) const {
        const auto material = [&](Bits128 side) {
            return 100 * count(side) + 50 * count(side & state.kings);
        };
        const int lead = material(state.mine) - material(state.theirs);
        int worth = lead + 4 * lead / (size_of(state) + 2) + (jumpers(state) != 0 ? 60 : 0);
        const Bits128 men_of_x = (state.x_moves ? state.mine : state.theirs) & ~state.kings;
        const Bits128 men_of_o = (state.mine | state.theirs) & ~(state.kings | men_of_x);
        for (int row = 0; row < rows(); ++row) {
            const int advance = count(men_of_x & rows_[rows() - 1 - row]) - count(men_of_o & rows_[row]);
            worth += (state.x_moves ? advance : -advance) * (row == 0 ? 6 : row);
        }
        if (lead != 0) {
            const Bits128 hunters = (lead > 0 ? state.mine : state.theirs) & state.kings;
            Bits128 near = lead > 0 ? state.theirs : state.mine;
            for (int steps = 0; steps < rows() && any(hunters & ~near); ++steps) {
                near |= ((near << 6U) | (near << 7U) | (near >> 6U) | (near >> 7U)) & all_;
                worth -= (lead > 0 ? 3 : -3) * count(hunters & ~near);
            }
        }
        return worth;
    }

    static auto key(const Pieces& state) {
        return std::optional(pack(state.mine, state.theirs, state.kings, state.until_draw, state.x_moves));
    }

    // Every square that the piece stands on, with - or x between them.
    std::optional<Move> parse_move(std::string_view text) const override {
        if (SquareGame::parse_move(text) == pass_move) {
            return pass_move;
        }
        std::vector<Move> squares;
        for (const std::string& word : split(replace_all(lower_case(trim(text)), "x", "-"), '-')) {
            if (!parse_square(word)) {
                return std::nullopt;
            }
            squares.push_back(*parse_square(word));
        }
        if (squares.size() < 2) {
            return std::nullopt;
        }
        Path path{dark_cell(row_of(squares[0]), column_of(squares[0])),
                  std::abs(row_of(squares[1]) - row_of(squares[0])) == 2};
        for (std::size_t place = 1; place < squares.size(); ++place) {
            const Move from = squares[place - 1];
            const Move to = squares[place];
            const int down = row_of(to) - row_of(from);
            const int right = column_of(to) - column_of(from);
            if (!contains(from) || !contains(to) || !is_dark(row_of(from), column_of(from)) ||
                place > Path::longest || std::abs(down) != (path.jumps ? 2 : 1) ||
                std::abs(right) != std::abs(down)) {
                return pass_move - 1 - (from << 12U | to);
            }
            path = path.then((down > 0 ? 2 : 0) + (right > 0 ? 1 : 0));
        }
        return path.move();
    }

    std::string format_move(Move move) const override {
        if (move <= pass_move) {
            const Move squares = pass_move - 1 - move;
            return move == pass_move ? "pass"
                                     : name_square(squares >> 12U) + '-' + name_square(squares & 4095);
        }
        std::string text;
        const int last = Path::follow(move, [&](int cell, int /*step*/) {
            text += name_square(dark_square(cell)) + (Path::is_jump(move) ? 'x' : '-');
        });
        return text + name_square(dark_square(last));
    }

    Picture picture(const Position& start) const override {
        Picture picture = SquareGame::picture(start);
        picture.kings = true;
        return picture;
    }

private:
    // A board with an odd number of columns lies one column to the right among the bits.
    int shift() const { return columns() % 2; }
    bool is_dark(int row, int column) const { return (row + column + shift()) % 2 == 1; }
    int dark_cell(int row, int column) const { return (row * (widest_draughts + 1) + column + shift()) / 2; }
    Move dark_square(int cell) const {
        const int place = 2 * cell + 1;
        return square_at(place / (widest_draughts + 1), place % (widest_draughts + 1) - shift());
    }

    Bits128 empty(const Pieces& state) const { return all_ & ~(state.mine | state.theirs); }
    static bool is_forward(const Pieces& state, int way) { return (way < 2) == state.x_moves; }
    static Bits128 movers(const Pieces& state, int way) {
        return is_forward(state, way) ? state.mine : state.mine & state.kings;
    }
    Bits128 steppers(const Pieces& state, int way) const {
        return movers(state, way) & shifted(empty(state), -diagonals[way]);
    }

    Bits128 jumpers(const Pieces& state) const {
        const auto along = [&](int way) {
            return movers(state, way) &
                   shifted(state.theirs & shifted(empty(state), -diagonals[way]), -diagonals[way]);
        };
        return along(0) | along(1) | along(2) | along(3);
    }

    bool is_stuck(const Pieces& state) const {
        return (steppers(state, 0) | steppers(state, 1) | steppers(state, 2) | steppers(state, 3)) == 0 &&
               jumpers(state) == 0;
    }

    // A man has no forward jump from the far row, so crowning ends its move.
    void add_jumps(const Pieces& state, const Path& path, int cell, Bits128 prey,
                   std::vector<Move>& moves) const {
        const Bits128 free = empty(state) | only<Bits128>(path.from);
        const std::size_t before = moves.size();
        for (int way = 0; way < 4; ++way) {
            const int over = cell + diagonals[way];
            const int to = over + diagonals[way];
            if ((is_forward(state, way) || has(state.kings, path.from)) && to >= 0 && has(prey, over) &&
                has(free, to)) {
                add_jumps(state, path.then(way), to, prey & ~only<Bits128>(over), moves);
            }
        }
        if (moves.size() == before) {
            moves.push_back(path.move());
        }
    }

    int men_rows_;
    std::int16_t draw_after_;
    bool counts_men_;
    std::array<Bits128, widest_draughts> rows_{};
    Bits128 all_ = 0;
};

}  // namespace

std::unique_ptr<Game> make_checkers(RuleReader& rules) {
    const auto side = [&](const std::string& name, int usual) {
        return static_cast<int>(rules.integer(name, usual, 4, widest_draughts));
    };
    const int size = side("size", 8);
    CheckersRules terms{.rows = side("rows", size), .columns = side("columns", size)};
    const int usual_men_rows = terms.rows / 2 - 1;
    terms.men_rows = static_cast<int>(rules.integer("men_rows", usual_men_rows, 1, (terms.rows - 1) / 2));
    terms.draw_after = static_cast<std::int16_t>(rules.integer("draw_after", 80, 1, 1000));
    terms.counts_men = rules.choice("draw_counts", {"kings", "all"}) == "all";
    if (terms.rows % 2 == 0 && terms.columns % 2 == 1 && terms.men_rows % 2 == 1) {
        throw RuleError(
            "men_rows",
            fmt::format("with men_rows: {}, one side would have a man more on {} rows and {} columns",
                        terms.men_rows, terms.rows, terms.columns));
    }
    // Programs may rely on a `game` line with just `size` and `draw_after`.
    const bool has_size = terms.rows == size && terms.columns == size;
    for (const auto& [name, is_needless] : {std::pair("size", !has_size),
                                            {"rows", has_size},
                                            {"columns", has_size},
                                            {"men_rows", terms.men_rows == usual_men_rows},
                                            {"draw_counts", !terms.counts_men}}) {
        if (is_needless) {
            rules.omit(name);
        }
    }
    return std::make_unique<Checkers>(rules, terms);
}

}  // namespace arbiter
