#pragma once

// The built-in games with chance or secrets. Like an instructor's engine, each shows a seat its view, takes
// its move, and in the end gives every seat a score.

#include <functional>

#include "common/random.hpp"
#include "games/rule_reader.hpp"

namespace arbiter {

// How a game has ended for one seat.
struct Payoff {
    std::optional<Value> result;  // none if it is abandoned
    std::optional<double> score;
    // The start's worth, less what the seat's moves gave up, plus what the other's did. Its mean over games
    // is that of the score, and it varies far less.
    std::optional<double> luck_free;
    std::map<std::string, double> measures;
    bool outlasts_fault = false;  // what the seat had reached stands
};

// Why a game was lost.
struct LossCause {
    std::string cause;  // to group by: "guessed where a cell was sure to be safe"
    std::string words;
    std::int64_t move_number = 0;  // all seats' moves count, from 1
    // These are empty where it was bad luck.
    std::string view;
    std::string played;
    std::string better;
    double cost = 0;  // in the chance of winning
};

// One game in progress.
class Episode {
public:
    // With neither, the text is no move at all.
    struct Answer {
        std::string move;  // as the record spells it
        std::string objection;
    };

    virtual ~Episode() = default;

    // Nobody once the game is over.
    virtual std::optional<Seat> mover() const = 0;
    // The mover's: exactly what follows `turn`.
    virtual std::string view() const = 0;
    virtual Answer read(std::string_view text) const = 0;
    // Takes a move as `read` spells it.
    virtual void play(std::string_view move) = 0;
    // Ends the game, or changes how it ended.
    virtual void forfeit(Seat seat) = 0;

    // These two are for a game that is over.
    virtual std::vector<Payoff> payoffs() const = 0;
    virtual std::optional<LossCause> explain_loss(Seat /*seat*/) const { return std::nullopt; }

    // Cells, row by row, or else lines of text. It shows no secret while the game goes on.
    virtual std::vector<std::string> frame() const = 0;
    virtual std::string describe_last_move() const = 0;  // "rolled a 4"
};

// Picks a legal move from a view alone.
using Policy = std::function<std::string(std::string_view view, Random& random)>;

class Engine {
public:
    struct Traits {
        int revision = 1;  // raise it when the rules or a strategy are mended
        int seats = 1;
        double least_score = 0;
        bool has_chance = true;
        bool is_zero_sum = false;
        bool is_solved = false;                  // see exact_chance
        std::map<std::string, double> measures;  // the least that each can be
        std::vector<std::string> strategies;     // its own, the strongest first
        int columns = 0;                         // of its frames, if they are cells
        bool names_cells = false;                // a move is a cell's row and column
    };

    // A strategy's name, or a function from a view to a legal move.
    using Side = std::variant<std::string, std::function<std::string(std::string_view view)>>;

    virtual ~Engine() = default;

    const std::string& name() const { return name_; }
    const RuleList& rules() const { return rules_; }
    const Traits& traits() const { return traits_; }

    // The engine must outlive it.
    virtual std::unique_ptr<Episode> begin(std::uint64_t seed) const = 0;

    // These throw InputError unless the text is a view of this game.
    virtual std::vector<std::string> legal_moves(std::string_view view) const = 0;
    // Each legal move with its exact chance, and of what: "win", "mine".
    virtual std::pair<std::string, std::vector<std::pair<std::string, double>>> chances(
        std::string_view view) const;

    // Empty unless the name is one of its own strategies. `number` is what follows a colon, if anything does.
    virtual Policy strategy(std::string_view name, std::optional<std::int64_t> number) const = 0;
    // That `own` wins from this seat. A function is asked about each view that it can meet, once and always
    // in the same order.
    virtual double exact_chance(Seat seat, const Side& own, const std::string& opponent) const;

protected:
    // The game must have read all its rules by now.
    Engine(const RuleReader& rules, Traits traits)
        : name_(rules.game()), rules_(rules.all_read()), traits_(std::move(traits)) {}

    [[noreturn]] void refuse_view(std::string_view view) const;
    // Exactly so many, each from 0 to `most`.
    std::vector<int> numbers_in(std::string_view view, std::size_t count, int most) const;

private:
    std::string name_;
    RuleList rules_;
    Traits traits_;
};

// A frame as lines of text, each with its newline.
std::string draw_frame(const Engine::Traits& traits, const std::vector<std::string>& frame);

// "6 in a hundred" is in_a_hundred(0.06) + " in a hundred".
std::string in_a_hundred(double chance);

}  // namespace arbiter
