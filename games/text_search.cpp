#include "games/text_search.hpp"

#include <cmath>

#include "games/solver.hpp"

namespace arbiter {
namespace {

// A win's result is 1 and two for each point of its margin, since scores come in halves.
struct TextRules {
    static constexpr bool can_drag_on = true;

    const Game& game;
    std::int64_t position_cost;
    bool counts_margin;
    mutable bool has_overflowed = false;

    std::int64_t cost() const { return position_cost; }
    static std::pair<int, int> range(const Position& /*position*/) {
        return {-beyond_results, beyond_results};
    }
    static std::optional<std::string> key(const Position& position) { return position.text; }
    static bool is_worth_ordering(const Position& /*position*/) { return false; }
    static int promise(const Position& /*position*/, bool /*again*/) { return 0; }

    void add_moves(const Position& position, std::vector<Move>& moves) const {
        if (position.outcome) {
            return;
        }
        const std::unique_ptr<SearchState> state = game.search_state(position);
        std::int64_t uncounted = 0;
        std::ranges::copy(state ? state->promising_moves(SIZE_MAX, uncounted) : game.legal_moves(position),
                          std::back_inserter(moves));
    }

    bool play(Position& position, Move move) const {
        const Seat mover = position.mover;
        position = game.apply(position, move);
        return position.mover == mover;
    }

    int result(const Position& position) const {
        constexpr double widest = beyond_results - 2;
        const double halves = counts_margin ? 2 * std::abs(game.score(position).value().margin()) : 0;
        has_overflowed |= halves > widest;
        return static_cast<int>(position.outcome.value()) * (1 + static_cast<int>(std::min(halves, widest)));
    }
};

class TextState final : public SearchState {
public:
    TextState(const Game& game, const Position& position, Evaluation evaluation, Worth worth = nullptr)
        : game_(&game), evaluation_(std::move(evaluation)), worth_(std::move(worth)), line_{position} {}
    std::unique_ptr<SearchState> clone() const override { return std::make_unique<TextState>(*this); }

    Seat mover() const override { return line_.back().mover; }
    std::optional<Value> outcome() const override { return line_.back().outcome; }
    std::int64_t evaluate() const override { return evaluation_ ? evaluation_(line_.back()) : 0; }
    std::string_view text() const override { return line_.back().text; }
    std::optional<double> margin() const override {
        if (worth_) {
            return worth_(line_.back());
        }
        const std::optional<Score> score = game_->score(line_.back());
        return score ? std::optional(score->margin()) : std::nullopt;
    }

    std::vector<Move> promising_moves(std::size_t /*most*/, std::int64_t& work) const override {
        std::vector<Move> moves = game_->legal_moves(line_.back());
        work += 200 * std::ssize(moves);
        return moves;
    }
    void play(Move move) override { line_.push_back(game_->apply(line_.back(), move)); }
    void undo(Move /*move*/) override { line_.pop_back(); }

private:
    const Game* game_;
    Evaluation evaluation_;
    Worth worth_;
    std::vector<Position> line_;
};

}  // namespace

std::optional<Solution> solve_by_text(const Game& game, const Position& position, Goal goal,
                                      std::int64_t& work, std::int64_t cost) {
    const TextRules rules{game, cost, goal == Goal::margin && game.score(position).has_value()};
    const auto answer =
        Solver<TextRules, Position>(rules, work).solve(position, rules.counts_margin ? goal : Goal::value);
    if (!answer) {
        return std::nullopt;
    }
    Solution solution{sign_of(answer->result), answer->best};
    if (rules.counts_margin && !rules.has_overflowed) {
        solution.margin = (answer->result - static_cast<int>(solution.value)) / 2.0;
    }
    return solution;
}

std::unique_ptr<SearchState> text_state(const Game& game, const Position& position, Evaluation evaluation) {
    return std::make_unique<TextState>(game, position, std::move(evaluation));
}

std::unique_ptr<SearchState> full_state(const Game& game, const Position& position, const Worth& worth) {
    std::unique_ptr<SearchState> state = worth ? nullptr : game.search_state(position);
    return state && !state->is_selective() ? std::move(state)
                                           : std::make_unique<TextState>(game, position, nullptr, worth);
}

}  // namespace arbiter
