#pragma once

#include <numeric>

#include "common/text.hpp"
#include "games/search_state.hpp"
#include "tests/games/brute_force.hpp"

namespace arbiter::support {

// A game with extra turns and a score. A move takes 1 to 3 coins from a pile, and whoever leaves a multiple
// of 4 moves again. The side with more coins wins. A position is "<pile> <mover's coins> <rival's coins>".
class ToyGame : public Game {
public:
    enum class Search { by_rules, by_evaluation };

    explicit ToyGame(Search search = Search::by_rules) : search_(search) {}

    std::string name() const override { return "toy"; }
    RuleList rules() const override { return {}; }

    Position start(std::optional<std::int64_t> n) const override { return make(n.value_or(11), 0, 0); }
    Position parse_position(std::string_view text) const override {
        const auto counts = counts_in({std::string(text)});
        return make(counts.at(0), counts.at(1), counts.at(2));
    }
    std::int64_t size(const Position& position) const override { return counts_in(position)[0]; }

    std::vector<Move> legal_moves(const Position& position) const override {
        std::vector<Move> moves(std::min<std::int64_t>(size(position), 3));
        std::iota(moves.begin(), moves.end(), 1);
        return moves;
    }
    std::optional<std::string> objection(const Position& position, Move move) const override {
        return std::ranges::count(legal_moves(position), move) > 0 ? std::nullopt : std::optional("no");
    }
    Position apply(const Position& position, Move move) const override {
        const auto counts = counts_in(position);
        const std::int64_t pile = counts[0] - move;
        return pile % 4 == 0 ? make(pile, counts[1] + move, counts[2], position.mover)
                             : make(pile, counts[2], counts[1] + move, other(position.mover));
    }
    std::optional<Score> score(const Position& position) const override {
        const auto counts = counts_in(position);
        return Score{static_cast<double>(counts[1]), static_cast<double>(counts[2])};
    }

    std::optional<Move> parse_move(std::string_view text) const override { return parse_integer(text); }
    std::string format_move(Move move) const override { return std::to_string(move); }

    bool solved() const override { return search_ == Search::by_rules; }
    Value value(const Position& position) const override { return BruteForce(*this).value(position); }
    Move best_move(const Position& position) const override {
        return std::ranges::max(legal_moves(position), {},
                                [&](Move move) { return BruteForce(*this).score_of(position, move); });
    }
    std::unique_ptr<SearchState> search_state(const Position& position) const override {
        return solved() ? nullptr : std::make_unique<State>(*this, position);
    }

    std::string describe_start(const Position& start) const override { return start.text; }
    std::string describe_position(const Position& position) const override { return "at " + position.text; }
    MoveWords describe_move(Move move) const override {
        return {"took " + format_move(move), "taking " + format_move(move)};
    }
    std::string draw(const Position& position) const override { return position.text + "\n"; }

private:
    class State final : public SearchState {
    public:
        State(const Game& game, const Position& position) : game_(&game), history_{position} {}
        std::unique_ptr<SearchState> clone() const override { return std::make_unique<State>(*this); }

        Seat mover() const override { return history_.back().mover; }
        std::optional<Value> outcome() const override { return history_.back().outcome; }
        std::int64_t evaluate() const override {
            return counts_in(history_.back())[1] - counts_in(history_.back())[2];
        }

        std::vector<Move> promising_moves(std::size_t most, std::int64_t& work) const override {
            std::vector<Move> moves = game_->legal_moves(history_.back());
            moves.resize(std::min(moves.size(), most));
            ++work;
            return moves;
        }
        void play(Move move) override { history_.push_back(game_->apply(history_.back(), move)); }
        void undo(Move /*move*/) override { history_.pop_back(); }

    private:
        const Game* game_;
        std::vector<Position> history_;
    };

    static Position make(std::int64_t pile, std::int64_t own, std::int64_t rival, Seat mover = Seat::first) {
        const Value result = own > rival ? Value::win : own == rival ? Value::draw : Value::loss;
        return {join({std::to_string(pile), std::to_string(own), std::to_string(rival)}, " "),
                pile == 0 ? std::optional(result) : std::nullopt, mover};
    }

    Search search_;
};

}  // namespace arbiter::support
