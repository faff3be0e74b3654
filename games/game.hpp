#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/fields.hpp"

namespace arbiter {

// `first` is the side that moves in the start position. An engine may have further seats, which are numbered
// on.
enum class Seat : int { first, second };

inline constexpr std::array<std::string_view, 12> seat_names{"first", "second", "third",    "fourth",
                                                             "fifth", "sixth",  "seventh",  "eighth",
                                                             "ninth", "tenth",  "eleventh", "twelfth"};
inline constexpr int most_seats = seat_names.size();

constexpr int number_of(Seat seat) {
    return static_cast<int>(seat);
}

// From its name, or its number from 1.
std::optional<Seat> parse_seat(std::string_view text);
std::vector<Seat> all_seats(int count);

constexpr Seat other(Seat seat) {
    return seat == Seat::first ? Seat::second : Seat::first;
}

constexpr std::string_view name_of(Seat seat) {
    return seat_names.at(number_of(seat));
}

// A result, or what a position is worth under best play, always for one stated side.
enum class Value { loss = -1, draw = 0, win = 1 };

constexpr Value opposite(Value value) {
    return static_cast<Value>(-static_cast<int>(value));
}

constexpr std::string_view name_of(Value value) {
    return value == Value::win ? "win" : value == Value::draw ? "draw" : "loss";
}

// Points, such as discs or seeds, for one stated side.
struct Score {
    double own = 0;
    double opponent = 0;

    double margin() const { return own - opponent; }
    Score winners_first() const { return own < opponent ? Score{opponent, own} : *this; }
    bool operator==(const Score&) const = default;
    FIELDS(own, opponent)
};

// Only its game knows what a move's number means; records hold moves as text.
using Move = std::int64_t;

// Two positions with the same text are the same to the side to move, whichever seat that is.
struct Position {
    std::string text;              // exactly what follows `turn`
    std::optional<Value> outcome;  // once the game is over: the result for `mover`
    Seat mover = Seat::first;      // `first` from `start` and `parse_position`; `apply` sets it
};

// A game's rules under their config names, such as {"max_take", "3"}.
using Rules = std::map<std::string, std::string>;
using RuleList = std::vector<std::pair<std::string, std::string>>;

struct MoveWords {
    std::string did;    // "took 5"
    std::string doing;  // "taking 5"
};

// The config key that may give a game its starts.
enum class StartKind { n, heaps, openings };

// How a replay shows a game. It holds for every move from one start.
struct Picture {
    enum class Kind {
        pile,   // a position's text is the count and the most that may be taken
        heaps,  // it is the heaps' sizes; in both kinds counts are below 2^53, which JavaScript holds exactly
        board,  // a letter for each cell, row by row
        pits,   // the first seat's pits and store, then the second's
        text,   // the lines of `draw`
    };

    Kind kind = Kind::text;
    std::int64_t columns = 0;
    bool numbered = false;  // an empty cell shows its number, which is the move that marks it
    bool lettered = false;  // columns are named from a, and rows from 1 at the top
    bool kings = false;     // a capital letter is a king, and a small one a man
    std::string marks;      // the first seat's and the second's, where they are known
};

// One position of a Picture: the counts of a pile or of heaps, a board's cells, or lines of text.
using Frame = std::variant<std::vector<std::int64_t>, std::string, std::vector<std::string>>;

struct Opening {
    std::string text;
    std::vector<std::string> moves;  // from the game's start

    bool operator==(const Opening&) const = default;
};

// What a solver is to find. The margin costs several times as much as the value alone.
enum class Goal { value, margin };

// For the side to move, under best play.
struct Solution {
    Value value = Value::draw;
    Move best = 0;
    std::optional<double> margin;  // where it was the goal, and the game keeps a score
};

// A solver's budget, in positions of the quickest kind: a few seconds.
inline constexpr std::int64_t usual_work = 100'000'000;

class SearchState;

// The rules of a game for two sides, with nothing hidden and no chance.
// An object may cache what it has solved, so it serves one thread.
class Game {
public:
    virtual ~Game() = default;

    virtual std::string name() const = 0;
    // Raise it when the rules or the values are mended: all that the game judged is then played again.
    virtual int revision() const { return 1; }
    // Every rule, defaults included, in the order that the protocol's `game` line gives them.
    virtual RuleList rules() const = 0;

    virtual StartKind start_kind() const { return StartKind::n; }
    // Throws InputError where `n` is needed and missing, is out of range, or means nothing in this game.
    virtual Position start(std::optional<std::int64_t> n) const = 0;
    // Up to `count` distinct, undecided positions that lie `moves` moves into the game. How many there are
    // does not depend on the seed. Throws InputError in a game that has none.
    virtual std::vector<Opening> openings(std::size_t count, int moves, std::uint64_t seed) const;
    // Throws InputError unless the text is a position of this game.
    virtual Position parse_position(std::string_view text) const = 0;
    // Orders starts from small to large: the pile, or the empty cells.
    virtual std::int64_t size(const Position& position) const = 0;

    // In a fixed order; none once the game is over.
    virtual std::vector<Move> legal_moves(const Position& position) const = 0;
    // Why the move is illegal ("at most 2 may be taken"), or nothing if it is legal.
    virtual std::optional<std::string> objection(const Position& position, Move move) const = 0;
    // The move must be legal. The result's `mover` is the other seat, or the same one after an extra turn.
    virtual Position apply(const Position& position, Move move) const = 0;
    // As it stands, for the side to move. Nothing in a game that keeps no score.
    virtual std::optional<Score> score(const Position& /*position*/) const { return std::nullopt; }

    // Nothing where the trimmed text is no move at all. "-1" and "99999999999999999999" are moves,
    // though illegal ones.
    virtual std::optional<Move> parse_move(std::string_view text) const = 0;
    virtual std::string format_move(Move move) const = 0;

    // Whether every position is within the solver's reach.
    virtual bool solved() const = 0;
    // Of an unfinished position. It takes its cost from `work`, and gives nothing once that is spent. The
    // answer and the cost depend on the arguments alone.
    virtual std::optional<Solution> solve(const Position& position, Goal goal, std::int64_t& work) const;
    // For the side to move. This and `best_move` throw InputError for a position beyond the solver's reach.
    virtual Value value(const Position& position) const;
    // Always the same move, and one that keeps the value.
    virtual Move best_move(const Position& position) const;
    // Null in a game that has no evaluation. The game must outlive the result.
    virtual std::unique_ptr<SearchState> search_state(const Position& position) const;

    virtual std::string describe_start(const Position& start) const = 0;        // "N = 10", "empty board"
    virtual std::string describe_position(const Position& position) const = 0;  // "with 20 chips"
    virtual MoveWords describe_move(Move move) const = 0;
    // In plain text; every line ends in a newline.
    virtual std::string draw(const Position& position) const = 0;
    // By default text, or a board if the start is `rows` times `columns` of X, O and "." and one more word.
    virtual Picture picture(const Position& start) const;
    virtual Frame frame(Picture::Kind kind, const Position& position) const;

private:
    Solution solve_or_refuse(const Position& position, Goal goal) const;

    mutable std::map<std::pair<std::string, Goal>, Solution> solutions_;
};

// Turns a value for the position's side to move into one for `seat`.
inline Value for_seat(Value value, const Position& position, Seat seat) {
    return seat == position.mover ? value : opposite(value);
}

// Both give nothing for an unfinished position.
std::optional<Value> outcome_for(const Position& position, Seat seat);
std::optional<Score> score_for(const Game& game, const Position& position, Seat seat);

// How far the seat leads as the score stands; 0 in a game that keeps none.
double lead_of(const Game& game, const Position& position, Seat seat);

// Whether the game is solved, or else each of these positions takes the solver a tenth of its usual work at
// most.
bool are_within_reach(const Game& game, const std::vector<std::string>& positions);

// Both throw as `Game::value` does. A move's value is for the side that makes it.
Value value_for(const Game& game, const Position& position, Seat seat);
Value value_of_move(const Game& game, const Position& position, Move move);

// "40 to 24"
std::string describe_score(const Score& score);
// "XO" or "OX", from a position whose second word is the mark to move; else nothing.
std::string marks_in(const Position& start);
// "the legal moves are 1 2 4", cut short where they are many.
std::string name_legal_moves(const Game& game, const Position& position);
// For positions that are typed one a line: "# " begins a comment, and a line may begin as the protocol's
// does.
bool is_blank_or_comment(std::string_view line);
std::string_view without_turn(std::string_view line);
// The numbers of a position whose text is nothing but counts, one space apart.
std::vector<std::int64_t> counts_in(const Position& position);

}  // namespace arbiter
