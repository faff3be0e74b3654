#include <gtest/gtest.h>

#include "common/random.hpp"
#include "games/fixed_depth.hpp"
#include "games/registry.hpp"

namespace arbiter {
namespace {

// The final lead of the side to move, or in a game with no score its result, by plain minimax over texts.
class Exhaustive {
public:
    explicit Exhaustive(const Game& game) : game_(game) {}

    double lead(const Position& position) {
        if (position.outcome) {
            return game_.score(position) ? game_.score(position)->margin()
                                         : static_cast<int>(*position.outcome);
        }
        if (!known_.contains(position.text)) {
            double best = -1000;
            for (const Move move : game_.legal_moves(position)) {
                best = std::max(best, lead_after(position, move));
            }
            known_[position.text] = best;
        }
        return known_[position.text];
    }

    double lead_after(const Position& position, Move move) {
        const Position next = game_.apply(position, move);
        return next.mover == position.mover ? lead(next) : -lead(next);
    }

private:
    const Game& game_;
    std::map<std::string, double> known_;
};

Value value_of(double lead) {
    return lead > 0 ? Value::win : lead < 0 ? Value::loss : Value::draw;
}

struct Endgames {
    const char* game;
    Rules rules;
    std::int64_t size;  // the largest to solve
};

TEST(Solvers, AgreeWithAnExhaustiveSearchInRandomEndgames) {
    Random random(1);
    for (const auto& [name, rules, size] :
         std::vector<Endgames>{{"othello", {}, 8},
                               {"othello", {{"size", "4"}, {"empty_to_winner", "true"}}, 9},
                               {"othello", {{"size", "10"}, {"passing", "false"}}, 7},
                               {"kalah", {{"pits", "4"}, {"seeds", "3"}, {"empty_capture", "true"}}, 8},
                               {"isolation", {{"rows", "5"}, {"columns", "6"}}, 20},
                               {"checkers", {{"size", "4"}, {"draw_after", "8"}}, 4},
                               {"checkers", {{"size", "6"}, {"draw_after", "4"}}, 3},
                               {"go", {{"max_moves", "24"}}, 3},
                               {"go", {{"max_moves", "40"}, {"ko", "superko"}, {"komi", "0"}}, 3},
                               {"connect-four", {}, 13},
                               {"connect-four", {{"rows", "4"}, {"columns", "6"}}, 11},
                               {"connect-four", {{"rows", "5"}, {"columns", "5"}, {"line", "5"}}, 10},
                               {"connect-four", {{"rows", "8"}, {"columns", "9"}, {"line", "7"}}, 8}}) {
        const auto game = make_game(name, rules);
        Exhaustive exhaustive(*game);
        for (int solved = 0, tries = 0; solved < 12; ++tries) {
            ASSERT_LT(tries, 5000) << name;
            Position position = game->start({});
            while (!position.outcome && game->size(position) > size) {
                position = game->apply(position, random.pick(game->legal_moves(position)));
            }
            if (position.outcome) {
                continue;
            }
            SCOPED_TRACE(game->name() + " " + position.text);
            std::int64_t work = usual_work;
            const double lead = exhaustive.lead(position);
            const Solution quick = game->solve(position, Goal::value, work).value();
            const Solution widest = game->solve(position, Goal::margin, work).value();
            ASSERT_EQ(quick.value, value_of(lead));
            ASSERT_EQ(value_of(exhaustive.lead_after(position, quick.best)), quick.value);
            ASSERT_EQ(exhaustive.lead_after(position, widest.best), lead);
            ASSERT_EQ(widest.margin, game->score(position) ? std::optional(lead) : std::nullopt);
            ++solved;
        }
    }
}

TEST(Solvers, StopAtTheirBudgetWhateverTheySolvedBefore) {
    for (const char* name : {"othello", "kalah", "isolation", "checkers", "go", "connect-four"}) {
        const auto game = make_game(name);
        std::array<std::int64_t, 2> works{20'000, 20'000};
        for (std::int64_t& work : works) {
            EXPECT_FALSE(game->solve(game->start({}), Goal::value, work)) << name;
        }
        EXPECT_EQ(works[0], works[1]) << name;
    }
}

TEST(FixedDepth, CountsEveryMoveAsALevel) {
    const auto othello = make_game("othello");
    const TreeSize tree = tree_size(*othello, othello->start({}), 4).value();
    EXPECT_EQ(tree.leaves, 244);
    EXPECT_EQ(tree.nodes, 1 + 4 + 12 + 56 + 244);
    EXPECT_LT(alpha_beta_nodes(*othello, othello->start({}), 4), tree.nodes);
    EXPECT_EQ(best_worth(search_each_move(*othello, othello->start({}), 1)), 3);
    EXPECT_FALSE(tree_size(*othello, othello->start({}), 12));

    // Pit 3 ends in the store, and then pit 4 passes through it.
    const auto kalah = make_game("kalah");
    EXPECT_EQ(best_worth(search_each_move(*kalah, kalah->start({}), 2)), 2);
}

}  // namespace
}  // namespace arbiter
