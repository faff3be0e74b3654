#pragma once

#include "common/text.hpp"
#include "games/built_in_game.hpp"
#include "games/openings.hpp"
#include "games/search_state.hpp"
#include "games/solver.hpp"

namespace arbiter {

// Makes a Game, with its search and its solver, of rules that are written over a compact `State`. A state is
// seen from the side to move. `Self` derives from this class, and has:
//
//   State first_state()                    State read(string_view)       which throws InputError
//   string write(State)                    int size_of(State)            and `size_noun`, what it counts
//   bool is_over(State)                    void add_moves(State, vector<Move>&)     none once it is over
//   bool play(State&, Move)                whether the same side moves again
//   int result(State)                      of a finished game: above 0 for a win, and more for a better one
//   int evaluate(State)                    a guess at an unfinished one, on any scale
//   optional<Key> key(State)               equal only where the futures are; nothing if not worth a table
//   string why_not(State, Move)            of an illegal move; empty to name the legal ones
//
// It may hide the defaults below.
template <typename Self, typename State, typename Base>
class CompactGame : public Base {  // NOLINT(bugprone-crtp-constructor-accessibility): it inherits them
public:
    using Base::Base;

    // Whether games last far longer than a solver could follow them, even with little left on the board.
    static constexpr bool can_drag_on = false;
    // What one point of the score counts in a result.
    static constexpr int result_per_point = 1;
    static constexpr const char* size_words = "with {}";
    // Of one position, in the units of `usual_work`.
    static int cost() { return 1; }
    static std::optional<Score> score_of(const State& /*state*/) { return std::nullopt; }
    // The least and the most that the result can still be.
    static std::pair<int, int> range(const State& /*state*/) { return {-beyond_results, beyond_results}; }
    static bool is_worth_ordering(const State& /*state*/) { return true; }
    // How early the solver should try the move that led here.
    int promise(const State& state, bool again) const { return (again ? 1 : -1) * self().evaluate(state); }

    StartKind start_kind() const override { return StartKind::openings; }

    Position start(std::optional<std::int64_t> n) const override {
        if (n) {
            throw InputError(this->name() + " has no n; its rules give its size");
        }
        return position_of(self().first_state(), Seat::first);
    }

    std::vector<Opening> openings(std::size_t count, int moves, std::uint64_t seed) const override {
        return draw_openings(*this, this->opening_rules(), count, moves, seed);
    }

    Position parse_position(std::string_view text) const override {
        return position_of(self().read(text), Seat::first);
    }
    std::int64_t size(const Position& position) const override {
        return self().size_of(self().read(position.text));
    }
    std::vector<Move> legal_moves(const Position& position) const override {
        return moves_of(self().read(position.text));
    }

    std::optional<std::string> objection(const Position& position, Move move) const override {
        const State state = self().read(position.text);
        if (std::ranges::count(moves_of(state), move) > 0) {
            return std::nullopt;
        }
        const std::string reason = position.outcome ? "the game is over" : self().why_not(state, move);
        return reason.empty() ? name_legal_moves(*this, position) : reason;
    }

    Position apply(const Position& position, Move move) const override {
        State state = self().read(position.text);
        const bool again = self().play(state, move);
        return position_of(state, again ? position.mover : other(position.mover));
    }

    std::optional<Score> score(const Position& position) const override {
        return self().score_of(self().read(position.text));
    }

    std::optional<Solution> solve(const Position& position, Goal goal, std::int64_t& work) const override {
        const State state = self().read(position.text);
        const auto answer = Solver<Self, State>(self(), work).solve(state, goal);
        if (!answer) {
            return std::nullopt;
        }
        Solution solution{sign_of(answer->result), answer->best};
        if (goal == Goal::margin && self().score_of(state)) {
            solution.margin = static_cast<double>(answer->result) / Self::result_per_point;
        }
        return solution;
    }

    std::unique_ptr<SearchState> search_state(const Position& position) const override {
        return std::make_unique<Line>(self(), self().read(position.text), position.mover);
    }

    std::string describe_position(const Position& position) const override {
        return fmt::format(Self::size_words, count_of(size(position), Self::size_noun));
    }

private:
    // The states since a search began.
    class Line final : public SearchState {
    public:
        Line(const Self& game, const State& state, Seat mover) : game_(&game), steps_{{state, mover}} {}
        std::unique_ptr<SearchState> clone() const override { return std::make_unique<Line>(*this); }

        Seat mover() const override { return steps_.back().second; }
        std::optional<Value> outcome() const override {
            return game_->is_over(state()) ? std::optional(sign_of(game_->result(state()))) : std::nullopt;
        }
        std::int64_t evaluate() const override { return game_->evaluate(state()); }
        std::optional<double> margin() const override {
            const std::optional<Score> score = game_->score_of(state());
            return score ? std::optional(score->margin()) : std::nullopt;
        }

        std::vector<Move> promising_moves(std::size_t /*most*/, std::int64_t& work) const override {
            std::vector<Move> moves = game_->moves_of(state());
            work += 4 * game_->cost() * (std::ssize(moves) + 4);
            return moves;
        }
        void play(Move move) override {
            auto step = steps_.back();
            step.second = game_->play(step.first, move) ? step.second : other(step.second);
            steps_.push_back(std::move(step));
        }
        void undo(Move /*move*/) override { steps_.pop_back(); }

    private:
        const State& state() const { return steps_.back().first; }

        const Self* game_;
        std::vector<std::pair<State, Seat>> steps_;
    };

    const Self& self() const { return static_cast<const Self&>(*this); }

    std::vector<Move> moves_of(const State& state) const {
        std::vector<Move> moves;
        moves.reserve(32);
        self().add_moves(state, moves);
        return moves;
    }

    Position position_of(const State& state, Seat mover) const {
        return {self().write(state),
                self().is_over(state) ? std::optional(sign_of(self().result(state))) : std::nullopt, mover};
    }
};

}  // namespace arbiter
