#include <gtest/gtest.h>

#include "common/random.hpp"
#include "games/registry.hpp"
#include "tests/common/support.hpp"
#include "tests/games/brute_force.hpp"

namespace arbiter {
namespace {

using support::refusal;

TEST(PileGames, ClosedFormsAgreeWithBruteForce) {
    std::vector<std::unique_ptr<Game>> games;
    games.push_back(make_game("fibonacci-nim"));
    for (const char* max_take : {"1", "2", "3", "7", "200"}) {
        games.push_back(make_game("nim", {{"max_take", max_take}, {"last_coin", "loses"}}));
        games.push_back(make_game("nim", {{"max_take", max_take}, {"last_coin", "wins"}}));
    }
    for (const auto& game : games) {
        support::BruteForce brute(*game);
        for (int n = 2; n <= 150; ++n) {
            brute.score(game->start(n));
        }
        for (const Position& position : brute.positions()) {
            ASSERT_EQ(game->value(position), brute.value(position)) << position.text;
            if (!position.outcome) {
                const Position next = game->apply(position, game->best_move(position));
                ASSERT_EQ(opposite(brute.value(next)), brute.value(position)) << position.text;
            }
        }
    }
}

void check_solver(const Game& game, const Position& start) {
    support::BruteForce brute(game);
    brute.score(start);
    for (const Position& position : brute.positions()) {
        ASSERT_EQ(game.value(position), brute.value(position)) << position.text;
        const std::vector<Move> moves = game.legal_moves(position);
        if (!moves.empty()) {
            const Move first_best =
                std::ranges::max(moves, {}, [&](Move move) { return brute.score_of(position, move); });
            ASSERT_EQ(game.best_move(position), first_best) << position.text;
        }
    }
}

TEST(TicTacToe, WinsSoonestAndLosesLatestAsBruteForceDoes) {
    Random random(2);
    const std::vector<std::array<int, 3>> shapes{{3, 3, 3}, {3, 3, 2}, {1, 9, 3}, {2, 4, 3}, {4, 3, 3},
                                                 {4, 4, 3}, {4, 4, 4}, {5, 4, 4}, {5, 5, 4}, {3, 8, 5}};
    for (const auto [rows, columns, line] : shapes) {
        const auto game = make_game("tictactoe", {{"rows", std::to_string(rows)},
                                                  {"columns", std::to_string(columns)},
                                                  {"line", std::to_string(line)}});
        Position position = game->start({});
        while (game->size(position) > 9) {
            position = game->apply(position, random.pick(game->legal_moves(position)));
            position = position.outcome ? game->start({}) : position;
        }
        check_solver(*game, position);
    }
}

TEST(ConnectFour, HasTheKnownPositionsAndPlaysThemAsBruteForceDoes) {
    const auto game = make_game("connect-four", {{"rows", "4"}, {"columns", "4"}});
    support::BruteForce brute(*game);
    EXPECT_EQ(brute.value(game->start({})), Value::draw);
    EXPECT_EQ(brute.positions().size(), 161'029U);

    Random random(3);
    for (const auto& [rows, columns] :
         {std::pair("4", "4"), {"5", "6"}, {"4", "7"}, {"7", "4"}, {"3", "5"}}) {
        const auto other = make_game("connect-four", {{"rows", rows}, {"columns", columns}});
        Position position = other->start({});
        while (other->size(position) > 11) {
            position = other->apply(position, random.pick(other->legal_moves(position)));
            position = position.outcome ? other->start({}) : position;
        }
        check_solver(*other, position);
    }
}

TEST(ConnectFour, HasTheKnownValues) {
    for (const auto& [columns, rows, value] : {std::tuple("5", "4", Value::draw),
                                               {"5", "5", Value::draw},
                                               {"6", "5", Value::draw},
                                               {"6", "4", Value::loss}}) {
        const auto game = make_game("connect-four", {{"rows", rows}, {"columns", columns}});
        EXPECT_EQ(game->value(game->start({})), value) << columns << "x" << rows;
    }
    EXPECT_FALSE(make_game("connect-four")->solved());
}

TEST(ConnectFour, MarksFall) {
    const auto game = make_game("connect-four", {{"rows", "2"}, {"columns", "4"}});
    const Position full = game->apply(game->apply(game->start({}), 2), 2);
    EXPECT_EQ(full.text, ".O...X.. X");
    EXPECT_EQ(game->objection(full, 2), "that column is full");
    EXPECT_THROW(game->parse_position(".X...... O"), InputError);
}

TEST(HeapNim, TellsAnIllegalMoveFromNoMove) {
    const auto game = make_game("heap-nim");
    const Position start = game->parse_position(" 3  0 5");
    EXPECT_EQ(game->apply(start, game->parse_move(" 3\t+02\r").value()).text, "3 0 3");
    for (const char* text :
         {"0 1", "4 1", "2 1", "1 0", "1 -1", "1 4", "1 4294967297", "-99999999999999999999 1"}) {
        EXPECT_TRUE(game->objection(start, game->parse_move(text).value())) << text;
    }
    for (const char* text : {"", "1", "1 1 1", "1,1", "a 1", "1 1.0"}) {
        EXPECT_EQ(game->parse_move(text), std::nullopt) << text;
    }
    for (const char* text : {"", "x", "1 -1", "10001"}) {
        EXPECT_THROW(game->parse_position(text), InputError) << text;
    }
}

TEST(Openings, AreDistinctUpToSymmetryAndUndecided) {
    const auto small = make_game("tictactoe");
    EXPECT_EQ(small->openings(99, 1, 1).size(), 3U);
    EXPECT_EQ(small->openings(99, 2, 1).size(), 12U);
    const auto four = make_game("connect-four");
    EXPECT_EQ(four->openings(99, 2, 1).size(), 25U);
    EXPECT_EQ(four->openings(9, 4, 1), four->openings(9, 4, 1));
    EXPECT_NE(four->openings(9, 4, 1), four->openings(9, 4, 2));
    const std::vector<Opening> later = small->openings(999, 4, 1);
    EXPECT_FALSE(later.empty());
    support::BruteForce brute(*small);
    for (const auto& [text, moves] : later) {
        EXPECT_LT(std::abs(brute.score(small->parse_position(text))), brute.immediate - 4) << text;
    }
    EXPECT_THROW(make_game("nim")->openings(1, 2, 1), InputError);
}

TEST(TicTacToe, ALineDoesNotWrapAroundTheEdge) {
    const auto game = make_game("tictactoe", {{"rows", "3"}, {"columns", "4"}});
    EXPECT_EQ(game->parse_position("..XXX...OO.. O").outcome, std::nullopt);
    EXPECT_EQ(game->parse_position("...XO.X.OX.. O").outcome, Value::loss);
}

TEST(Games, SpeakInTheirOwnWords) {
    const auto pile = make_game("Fibonacci_Nim");
    EXPECT_EQ(pile->start(10).text, "10 9");
    EXPECT_EQ(pile->describe_start(pile->start(10)), "N = 10");
    EXPECT_EQ(pile->describe_position(pile->start(20)), "with 20 chips");
    EXPECT_EQ(pile->describe_move(5).did, "took 5");
    EXPECT_EQ(pile->objection(pile->parse_position("7 2"), 5), "at most 2 may be taken");
    EXPECT_EQ(pile->draw(pile->parse_position("7 2")), "ooooo oo\n7 chips, at most 2 may be taken\n");

    const auto board = make_game("Tic-Tac-Toe");
    const Position centre = board->apply(board->start({}), 5);
    EXPECT_EQ(centre.text, "....X.... O");
    EXPECT_EQ(board->objection(centre, 5), "that cell already holds an X");
    EXPECT_EQ(board->describe_position(centre), "on the board .../.X./...");
    EXPECT_EQ(board->draw(centre), ". . .\n. X .\n. . .\n");
}

TEST(Games, RefuseWhatTheyCannotPlay) {
    EXPECT_EQ(refusal([] { make_game("nin"); }), "unknown game \"nin\"; did you mean \"nim\"?");
    EXPECT_EQ(refusal([] { make_game("nim", {{"maxtake", "2"}}); }),
              "unknown rule \"maxtake\"; did you mean \"max_take\"?");
    EXPECT_EQ(refusal([] { make_game("tictactoe", {{"line", "4"}}); }),
              "line must be a whole number from 1 to 3, not \"4\"");
    EXPECT_THROW(make_game("nim", {{"last_coin", "draws"}}), RuleError);
    EXPECT_THROW(make_game("fibonacci-nim")->start({}), InputError);
    EXPECT_THROW(make_game("fibonacci-nim")->start(1), InputError);
    EXPECT_THROW(make_game("nim")->start(1'000'001), InputError);
    EXPECT_THROW(make_game("nim")->parse_position("9 2"), InputError);
    EXPECT_THROW(make_game("tictactoe")->start(3), InputError);
}

}  // namespace
}  // namespace arbiter
