// Go on `size` by `size` points. X is black and starts. A move is a stone or a pass. The rival's groups that
// a stone leaves without liberties are captured; it may not leave its own without one. It may not bring back
// the board as it was before the last move (`ko: simple`) or any move (`superko`). Two passes in a row, or
// `max_moves`, end the game. A side scores its stones, with `scoring: area` also the empty points that reach
// only them, and O adds `komi`.
//
// After its mark a position has the moves left, and then the earlier moves that the ko rule needs, the oldest
// first and each with what it captured: "c3xb3xb4". Taking them back gives the earlier boards.

#include "games/square_game.hpp"

namespace arbiter {
namespace {

constexpr int widest_goban = 9;
constexpr int goban_stride = widest_goban + 1;  // a spare bit keeps the rows apart

struct Goban {
    Bits128 black = 0;
    Bits128 white = 0;

    bool operator==(const Goban&) const = default;
};

// The board before a move.
struct Past {
    Goban board;
    std::shared_ptr<const Past> earlier;
};

struct GoState {
    Goban board;
    std::shared_ptr<const Past> past;
    std::int16_t moves_left = 0;
    bool x_moves = true;

    Bits128 mine(const Goban& one) const { return x_moves ? one.black : one.white; }
    Bits128 theirs(const Goban& one) const { return x_moves ? one.white : one.black; }
    bool rival_passed() const { return past && past->board == board; }
};

struct GoRules {
    int size = 0;
    bool superko = false;
    int komi = 0;  // in halves
    std::int16_t max_moves = 0;
    bool counts_area = true;
};

class Go final : public CompactGame<Go, GoState, SquareGame> {
public:
    static constexpr int result_per_point = 2;
    static constexpr const char* size_noun = "move";
    static constexpr const char* size_words = "with {} left";

    Go(const RuleReader& reader, const GoRules& rules)
        : CompactGame(reader, {rules.size, rules.size}), go_(rules) {
        for (int row = 0; row < rules.size; ++row) {
            all_ |= (only<Bits128>(rules.size) - 1) << (row * goban_stride);
        }
    }

    bool solved() const override { return false; }
    static int cost() { return 4; }

    GoState first_state() const { return {.moves_left = go_.max_moves}; }

    GoState read(std::string_view text) const {
        const Words words = read_words(text, "XO.", "the moves left and the earlier moves");
        const std::int64_t left =
            words.rest.empty() ? go_.max_moves : parse_integer(words.rest[0]).value_or(-1);
        if (left < 0 || left > go_.max_moves) {
            refuse_position(text, fmt::format("its third word is the moves left, 0 to {}", go_.max_moves));
        }
        GoState state{.moves_left = static_cast<std::int16_t>(left), .x_moves = words.x_moves};
        for_each_letter(words.cells, [&](char letter, int row, int column) {
            (letter == 'X' ? state.board.black : state.board.white) |=
                letter == '.' ? 0 : point_of(square_at(row, column));
        });
        if (any(breathless(state.board.black, state.board) | breathless(state.board.white, state.board))) {
            refuse_position(text, "a group has no liberty");
        }
        if (std::ssize(words.rest) > (go_.superko ? go_.max_moves : 1) + 1) {
            refuse_position(text, "it has more earlier moves than the ko rule needs");
        }
        std::vector<Goban> boards{state.board};
        for (auto index = std::ssize(words.rest) - 1; index > 0; --index) {
            const auto& word = words.rest[index];
            const std::optional<Goban> before = take_back(boards.back(), word);
            if (!before) {
                refuse_position(text, excerpt(word) + " cannot have been played there");
            }
            boards.push_back(*before);
        }
        for (; boards.size() > 1; boards.pop_back()) {
            state.past = std::make_shared<Past>(Past{boards.back(), state.past});
        }
        return state;
    }

    std::string write(const GoState& state) const {
        std::string moves;
        const Goban* after = &state.board;
        for (const Past* past = state.past.get(); past != nullptr;
             after = &past->board, past = past->earlier.get()) {
            const Bits128 stone = stones(*after) & ~stones(past->board);
            std::string word = stone == 0 ? " pass" : ' ' + name_square(square_of(lowest(stone)));
            for_each_cell(stones(past->board) & ~stones(*after),
                          [&](int cell) { word += 'x' + name_square(square_of(cell)); });
            moves.insert(0, word);
        }
        const auto letter_at = [&](int row, int column) {
            const Bits128 point = point_of(square_at(row, column));
            return any(state.board.black & point) ? 'X' : any(state.board.white & point) ? 'O' : '.';
        };
        return write_words(state.x_moves, letter_at) + ' ' + std::to_string(state.moves_left) + moves;
    }

    static int size_of(const GoState& state) { return state.moves_left; }
    static bool is_over(const GoState& state) { return state.moves_left == 0; }

    void add_moves(const GoState& state, std::vector<Move>& moves) const {
        if (is_over(state)) {
            return;
        }
        const Bits128 open = empty(state.board);
        Bits128 legal = open & ~repeating(state);
        for_each_cell(legal & ~beside(open), [&](int cell) {
            legal &= with_stone(state, only<Bits128>(cell)) ? all_ : ~only<Bits128>(cell);
        });
        for_each_cell(legal, [&](int cell) { moves.push_back(square_of(cell)); });
        moves.push_back(pass_move);
    }

    bool play(GoState& state, Move move) const {
        const bool ends = move == pass_move && state.rival_passed();
        state = {move == pass_move ? state.board : with_stone(state, point_of(move)).value(),
                 std::make_shared<Past>(Past{state.board, go_.superko ? state.past : nullptr}),
                 static_cast<std::int16_t>(ends ? 0 : state.moves_left - 1), !state.x_moves};
        return false;
    }

    std::string why_not(const GoState& state, Move move) const {
        return !contains(move)                             ? name_edges()
               : any(stones(state.board) & point_of(move)) ? "that point is taken"
               : with_stone(state, point_of(move)) ? "the ko rule forbids bringing back an earlier board"
                                                   : "the stone's own group would have no liberty";
    }

    int result(const GoState& state) const { return static_cast<int>(2 * score_of(state)->margin()); }

    std::optional<Score> score_of(const GoState& state) const {
        const Bits128 open = go_.counts_area ? empty(state.board) : 0;
        const Bits128 near_black = spread(beside(state.board.black) & open, open);
        const Bits128 near_white = spread(beside(state.board.white) & open, open);
        const double black = count(state.board.black | (near_black & ~near_white));
        const double white = count(state.board.white | (near_white & ~near_black)) + go_.komi / 2.0;
        return state.x_moves ? Score{black, white} : Score{white, black};
    }

    // Stones, liberties and eyes. An eye is worth more than the stone that would fill it.
    int evaluate(const GoState& state) const {
        const Bits128 open = empty(state.board);
        const auto worth = [&](Bits128 side) {
            return 4 * count(side) + 2 * count(beside(side) & open) + 3 * count(open & ~beside(all_ & ~side));
        };
        return worth(state.mine(state.board)) - worth(state.theirs(state.board)) +
               (state.x_moves ? -2 : 2) * go_.komi;
    }

    // Under superko the future depends on the whole past.
    auto key(const GoState& state) const {
        return go_.superko || state.moves_left < 2
                   ? std::nullopt
                   : std::optional(pack(state.board, repeating(state), state.moves_left, state.x_moves,
                                        state.rival_passed()));
    }
    static bool is_worth_ordering(const GoState& state) { return state.moves_left > 1; }

private:
    static Move square_of(int cell) { return square_at(cell / goban_stride, cell % goban_stride); }
    static Bits128 point_of(Move square) {
        return only<Bits128>(row_of(square) * goban_stride + column_of(square));
    }
    static Bits128 stones(const Goban& board) { return board.black | board.white; }
    Bits128 empty(const Goban& board) const { return all_ & ~stones(board); }

    Bits128 beside(Bits128 points) const {
        return ((points << 1U) | (points >> 1U) | (points << goban_stride) | (points >> goban_stride)) & all_;
    }

    // All of `within` that is connected to `from`.
    Bits128 spread(Bits128 from, Bits128 within) const {
        for (Bits128 before = 0; from != before; from |= beside(from) & within) {
            before = from;
        }
        return from;
    }

    Bits128 breathless(Bits128 side, const Goban& board) const {
        return side & ~spread(side & beside(empty(board)), side);
    }

    // Nothing where the stone's group would have no liberty.
    std::optional<Goban> with_stone(const GoState& state, Bits128 point) const {
        Goban board = state.board;
        (state.x_moves ? board.black : board.white) |= point;
        (state.x_moves ? board.white : board.black) &= ~breathless(state.theirs(board), board);
        const bool breathes = any(beside(point) & empty(board)) || breathless(state.mine(board), board) == 0;
        return breathes ? std::optional(board) : std::nullopt;
    }

    // The points where a stone would bring back an earlier board.
    Bits128 repeating(const GoState& state) const {
        Bits128 points = 0;
        for (const Past* past = state.past.get(); past != nullptr; past = past->earlier.get()) {
            const Bits128 point = state.mine(past->board) ^ state.mine(state.board);
            if (count(point) == 1 && any(point & empty(state.board)) &&
                with_stone(state, point) == past->board) {
                points |= point;
            }
        }
        return points;
    }

    std::optional<Goban> take_back(Goban board, const std::string& word) const {
        bool was_black = false;
        const std::vector<std::string> names = word == "pass" ? std::vector<std::string>() : split(word, 'x');
        for (const std::string& name : names) {
            const std::optional<Move> square = parse_square(name);
            const bool is_played = &name == names.data();
            if (!square || !contains(*square) || any(stones(board) & point_of(*square)) != is_played) {
                return std::nullopt;
            }
            was_black = is_played ? any(board.black & point_of(*square)) : was_black;
            (was_black == is_played ? board.black : board.white) ^= point_of(*square);
        }
        return board;
    }

    GoRules go_;
    Bits128 all_ = 0;
};

}  // namespace

std::unique_ptr<Game> make_go(RuleReader& rules) {
    GoRules go;
    go.size = static_cast<int>(rules.integer("size", 5, 5, widest_goban));
    go.superko = rules.choice("ko", {"simple", "superko"}) == "superko";
    go.komi = rules.halves("komi", 2.5, widest_goban * widest_goban);
    go.max_moves =
        static_cast<std::int16_t>(rules.integer("max_moves", std::int64_t{3} * go.size * go.size, 1, 1000));
    go.counts_area = rules.choice("scoring", {"area", "stones"}) == "area";
    return std::make_unique<Go>(rules, go);
}

}  // namespace arbiter
