// Othello on `size` by `size` squares. X is black and starts. A move puts a disc so that it brackets a row
// of the rival's discs, and turns all that it brackets. A side with no such move passes, and the game ends
// when neither has one; without `passing` it ends as soon as the mover has none. More discs win.
// With `empty_to_winner`, the winner also scores the empty squares, as in championships.

#include "games/square_game.hpp"

namespace arbiter {
namespace {

template <typename Bits>
struct Discs {
    Bits mine{};
    Bits theirs{};
    bool x_moves = true;
};

// A row takes `stride` bits, whatever the size.
template <typename Bits, int stride>
class Othello final : public CompactGame<Othello<Bits, stride>, Discs<Bits>, SquareGame> {
public:
    using State = Discs<Bits>;
    static constexpr const char* size_noun = "empty square";

    Othello(const RuleReader& rules, int size, bool passing, bool empty_to_winner)
        : CompactGame<Othello, State, SquareGame>(rules, {size, size}),
          passing_(passing),
          empty_to_winner_(empty_to_winner) {
        for (int row = 0; row < size; ++row) {
            for (int column = 0; column < size; ++column) {
                const Bits cell = only<Bits>(row * stride + column);
                const int across = std::min(column, size - 1 - column);
                const int down = std::min(row, size - 1 - row);
                all_ |= cell;
                inner_ |= across > 0 ? cell : Bits();
                corners_ |= across + down == 0 ? cell : Bits();
                edges_ |= across == 0 || down == 0 ? cell : Bits();
                for (int way = 0; way < 8; ++way) {
                    const int turned = way < 4 ? way : way + 1;
                    for (int to_row = row + turned / 3 - 1, to_column = column + turned % 3 - 1;
                         std::min(to_row, to_column) >= 0 && std::max(to_row, to_column) < size;
                         to_row += turned / 3 - 1, to_column += turned % 3 - 1) {
                        rays_[row * stride + column][way] |= only<Bits>(to_row * stride + to_column);
                    }
                }
            }
        }
    }

    bool solved() const override { return this->rows() == 4; }
    static int cost() { return stride == 8 ? 1 : 12; }

    State first_state() const {
        const int corner = (this->rows() / 2 - 1) * (stride + 1);
        return {only<Bits>(corner + 1) | only<Bits>(corner + stride),
                only<Bits>(corner) | only<Bits>(corner + stride + 1)};
    }

    State read(std::string_view text) const {
        const auto words = this->read_words(text, "XO.");
        State state{.x_moves = words.x_moves};
        this->for_each_letter(words.cells, [&](char letter, int row, int column) {
            if (letter != '.') {
                ((letter == 'X') == state.x_moves ? state.mine : state.theirs) |=
                    only<Bits>(row * stride + column);
            }
        });
        return state;
    }

    std::string write(const State& state) const {
        return this->write_words(state.x_moves, [&](int row, int column) {
            const int cell = row * stride + column;
            return !has(state.mine | state.theirs, cell)    ? '.'
                   : has(state.mine, cell) == state.x_moves ? 'X'
                                                            : 'O';
        });
    }

    int size_of(const State& state) const { return count(empty(state)); }

    bool is_over(const State& state) const {
        return !any(playable(state.mine, state.theirs)) && !may_pass(state);
    }

    void add_moves(const State& state, std::vector<Move>& moves) const {
        const Bits cells = playable(state.mine, state.theirs);
        for_each_cell(cells, [&](int cell) { moves.push_back(square_at(cell / stride, cell % stride)); });
        if (!any(cells) && may_pass(state)) {
            moves.push_back(pass_move);
        }
    }

    bool play(State& state, Move move) const {
        Bits turned{};
        if (move != pass_move) {
            const int cell = row_of(move) * stride + column_of(move);
            turned = bracketed(state, cell);
            state.mine |= only<Bits>(cell);
        }
        state = {state.theirs ^ turned, state.mine ^ turned, !state.x_moves};
        return false;
    }

    std::string why_not(const State& state, Move move) const {
        if (move != pass_move && !this->contains(move)) {
            return this->name_edges();
        }
        const std::string legal = name_legal_moves(*this, {write(state)});
        return (move == pass_move ? "a side passes only when it has no move; "
                : has(empty(state), row_of(move) * stride + column_of(move)) ? "that turns no disc; "
                                                                             : "that square is taken; ") +
               legal;
    }

    int result(const State& state) const {
        const int ahead = lead(state);
        return !empty_to_winner_ || ahead == 0 ? ahead
               : ahead > 0                     ? ahead + size_of(state)
                                               : ahead - size_of(state);
    }

    std::optional<Score> score_of(const State& state) const {
        const int bonus = empty_to_winner_ && is_over(state) ? result(state) - lead(state) : 0;
        return Score{1.0 * (count(state.mine) + std::max(bonus, 0)),
                     1.0 * (count(state.theirs) + std::max(-bonus, 0))};
    }

    // Moves to choose from and corners count for most. Discs matter only near the end.
    int evaluate(const State& state) const {
        const Bits open = empty(state);
        const Bits risky = around(corners_ & open);
        const Bits frontier = around(open);
        const auto worth = [&](const Bits& side, const Bits& rival) {
            return 8 * count(playable(side, rival)) + 80 * count(side & corners_) -
                   25 * count(side & risky & ~edges_) - 8 * count(side & risky) + 3 * count(side & edges_) -
                   3 * count(side & frontier);
        };
        const int disc = passing_ ? std::max(0, 12 - count(open)) : 6;
        return worth(state.mine, state.theirs) - worth(state.theirs, state.mine) + disc * lead(state);
    }

    auto key(const State& state) const {
        return size_of(state) > 6 ? std::optional(pack(state.mine, state.theirs)) : std::nullopt;
    }
    bool is_worth_ordering(const State& state) const { return size_of(state) > 3; }

    // The move that leaves the fewest replies is the quickest to refute or confirm.
    int promise(const State& state, bool /*again*/) const {
        const Bits replies = playable(state.mine, state.theirs);
        return 3 * count(state.theirs & corners_) - 4 * (count(replies) + count(replies & corners_)) -
               count(around(state.theirs) & empty(state));
    }

private:
    static int lead(const State& state) { return count(state.mine) - count(state.theirs); }
    Bits empty(const State& state) const { return all_ & ~(state.mine | state.theirs); }
    bool may_pass(const State& state) const {
        return passing_ && any(empty(state)) && any(playable(state.theirs, state.mine));
    }

    Bits around(const Bits& cells) const {
        const Bits row = cells | ((cells & inner_) << 1) | ((cells & inner_) >> 1) |
                         (((cells << 1) | (cells >> 1)) & inner_);
        return (row | (row << stride) | (row >> stride)) & all_;
    }

    // The ends of the unbroken rows of `through` that begin beside `from`, both ways along a step.
    template <int step>
    static Bits beyond(const Bits& from, const Bits& through) {
        const Bits pairs = through & (through << step);
        Bits up = through & (from << step);
        Bits down = through & (from >> step);
        up |= through & (up << step);
        down |= through & (down >> step);
        for (int length = 2; length < stride - 2; length += 2) {
            up |= pairs & (up << (2 * step));
            down |= (pairs >> step) & (down >> (2 * step));
        }
        return (up << step) | (down >> step);
    }

    // Only discs off the side columns are crossed sideways, so that no row wraps around.
    Bits playable(const Bits& side, const Bits& rival) const {
        const Bits inner = rival & inner_;
        return (beyond<1>(side, inner) | beyond<stride>(side, rival) | beyond<stride - 1>(side, inner) |
                beyond<stride + 1>(side, inner)) &
               all_ & ~(side | rival);
    }

    // Along each ray, the discs before the first cell that is not the rival's, if that is the mover's.
    Bits bracketed(const State& state, int cell) const {
        Bits turned{};
        for (int way = 0; way < 8; ++way) {
            const Bits& ray = rays_[cell][way];
            if (const Bits stops = ray & ~state.theirs; any(stops)) {
                const int stop = way < 4 ? highest(stops) : lowest(stops);
                turned |= has(state.mine, stop) ? ray & rays_[stop][7 - way] : Bits();
            }
        }
        return turned;
    }

    bool passing_;
    bool empty_to_winner_;
    Bits all_{};
    Bits inner_{};
    Bits corners_{};
    Bits edges_{};
    // From each cell to the edge. The first four ways lead to lower cells, and way 7 - n is opposite to n.
    std::array<std::array<Bits, 8>, std::size_t{stride} * stride> rays_{};
};

}  // namespace

std::unique_ptr<Game> make_othello(RuleReader& rules) {
    const int size = rules.even("size", 8, 4, 12);
    const bool passing = rules.flag("passing", true);
    const bool empty_to_winner = rules.flag("empty_to_winner", false);
    if (!empty_to_winner) {
        rules.omit("empty_to_winner");
    }
    if (size <= 8) {
        return std::make_unique<Othello<std::uint64_t, 8>>(rules, size, passing, empty_to_winner);
    }
    return std::make_unique<Othello<std::bitset<144>, 12>>(rules, size, passing, empty_to_winner);
}

}  // namespace arbiter
