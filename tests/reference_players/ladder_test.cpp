#include <gtest/gtest.h>

#include "common/error.hpp"
#include "games/registry.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

// The first player's share of the points, over each opening from both seats.
double share_of(const Game& game, const std::array<std::string, 2>& names,
                const std::vector<Opening>& openings) {
    const std::array strategies{make_strategy(game, names[0]), make_strategy(game, names[1])};
    Random random(1);
    int half_points = 0;
    for (const Opening& opening : openings) {
        for (const Seat seat : {Seat::first, Seat::second}) {
            Position position = game.parse_position(opening.text);
            while (!position.outcome) {
                position =
                    game.apply(position, strategies.at(position.mover == seat ? 0 : 1)(position, random));
            }
            half_points += 1 + static_cast<int>(outcome_for(position, seat).value());
        }
    }
    return half_points / (4.0 * static_cast<double>(openings.size()));
}

TEST(Ladder, ADeeperSearchIsStrongerInEveryGame) {
    for (const char* name : {"othello", "kalah", "isolation", "checkers", "go", "connect-four"}) {
        const auto game = make_game(name);
        const std::vector<Opening> openings = game->openings(100, 6, 1);
        ASSERT_EQ(openings.size(), 100U);
        const double against_random = share_of(*game, {"minimax:4", "random"}, openings);
        const double against_shallow = share_of(*game, {"minimax:4", "minimax:2"}, openings);
        EXPECT_GE(against_random, 0.9) << name;
        EXPECT_GE(against_shallow, 0.58) << name;
        RecordProperty(name, std::to_string(against_random) + " " + std::to_string(against_shallow));
    }
}

TEST(Ladder, MoreSearchPlaysBetterOnUnsolvedBoards) {
    const auto four = make_game("connect-four");
    const auto gomoku = make_game("tictactoe", {{"rows", "15"}, {"columns", "15"}, {"line", "5"}});
    for (const auto& names : std::vector<std::array<std::string, 2>>{{"minimax:1", "random"},
                                                                     {"minimax:4", "minimax:1"},
                                                                     {"mcts:5", "random"},
                                                                     {"mcts:400", "mcts:20"}}) {
        EXPECT_GT(share_of(*four, names, four->openings(20, 2, 1)), 0.6) << names[0];
        EXPECT_GT(share_of(*gomoku, names, gomoku->openings(names[0] == "mcts:400" ? 2 : 6, 2, 1)), 0.6)
            << names[0];
    }
    EXPECT_GT(share_of(*four, {"minimax:7", "minimax:3"}, four->openings(20, 2, 1)), 0.6);
}

TEST(Mcts, PlaysAnyGame) {
    EXPECT_GT(
        share_of(*make_game("heap-nim"), {"mcts:3000", "random"}, {{"3 4 5"}, {"1 2 3"}, {"2 2 6"}, {"7 1"}}),
        0.8);
    EXPECT_GT(share_of(*make_game("nim"), {"mcts:200", "random"}, {{"13 3"}, {"14 3"}, {"15 3"}, {"20 3"}}),
              0.8);
    EXPECT_THROW(make_strategy(*make_game("nim"), "mcts:0"), InputError);
}

TEST(Ladder, GreedyPlaysForTheScore) {
    const auto game = make_game("kalah");
    Random random(1);
    EXPECT_EQ(make_strategy(*game, "greedy")(game->parse_position("1 0 1 0 0 1 0 1 1 9 1 1 1 0"), random), 3);
}

}  // namespace
}  // namespace arbiter
