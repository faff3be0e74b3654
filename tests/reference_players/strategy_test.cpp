#include <gtest/gtest.h>

#include <set>

#include "games/registry.hpp"
#include "reference_players/protocol_player.hpp"
#include "tests/common/support.hpp"
#include "tests/games/brute_force.hpp"
#include "tests/games/toy_game.hpp"

namespace arbiter {
namespace {

using support::refusal;

// Calls `check` on every unfinished position of a small instance of each game.
template <typename Check>
void in_every_position(const std::string& strategy_name, Check check) {
    for (const auto& [name, n] : std::vector<std::pair<std::string, std::optional<int>>>{
             {"fibonacci-nim", 22}, {"nim", 21}, {"tictactoe", std::nullopt}}) {
        const auto game = make_game(name);
        const Strategy strategy = make_strategy(*game, strategy_name);
        support::BruteForce brute(*game);
        brute.score(game->start(n));
        Random random(1);
        for (const Position& position : brute.positions()) {
            if (!position.outcome) {
                SCOPED_TRACE(strategy_name + " in " + name + " " + position.text);
                const Move move = strategy(position, random);
                ASSERT_EQ(game->objection(position, move), std::nullopt);
                ASSERT_NO_FATAL_FAILURE(check(*game, brute, position, move));
            }
        }
    }
}

int plain_minimax(const Game& game, const Position& position, int depth) {
    if (position.outcome || depth == 0) {
        return static_cast<int>(position.outcome.value_or(Value::draw)) * (depth + 1);
    }
    int best = -100;
    for (const Move move : game.legal_moves(position)) {
        best = std::max(best, -plain_minimax(game, game.apply(position, move), depth - 1));
    }
    return best;
}

std::set<Move> choices(const char* game_name, const char* name, const char* position) {
    const auto game = make_game(game_name);
    const Strategy strategy = make_strategy(*game, name);
    std::set<Move> moves;
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        Random again(seed);
        const Move move = strategy(game->parse_position(position), random);
        EXPECT_EQ(strategy(game->parse_position(position), again), move);
        moves.insert(move);
    }
    return moves;
}

TEST(Strategies, PerfectOnesNeverGiveUpAWinOrADraw) {
    for (const char* name : {"optimal", "optimal-varied", "minimax:22"}) {
        in_every_position(name, [](const Game& game, auto& brute, const Position& position, Move move) {
            ASSERT_EQ(opposite(brute.value(game.apply(position, move))), brute.value(position));
        });
    }
}

TEST(Strategies, PruningDoesNotChangeMinimaxsChoice) {
    for (const int depth : {1, 2, 5}) {
        in_every_position("minimax:" + std::to_string(depth), [=](const Game& game, auto&,
                                                                  const Position& position, Move move) {
            ASSERT_EQ(move, std::ranges::min(game.legal_moves(position), {}, [&](Move candidate) {
                          return plain_minimax(game, game.apply(position, candidate), depth - 1);
                      }));
        });
    }
}

TEST(Strategies, GreedyNeverMissesAWinInOne) {
    in_every_position("greedy", [](const Game& game, auto& brute, const Position& position, Move move) {
        ASSERT_EQ(game.apply(position, move).outcome == Value::loss,
                  brute.score(position) == support::BruteForce::immediate - 1);
    });
}

TEST(Strategies, ChooseAmongTheMovesTheyPromise) {
    using Moves = std::set<Move>;
    EXPECT_EQ(choices("fibonacci-nim", "optimal", "17 16"), Moves{1});
    EXPECT_EQ(choices("fibonacci-nim", "optimal", "13 12"), Moves{1});
    EXPECT_EQ(choices("fibonacci-nim", "Optimal_Varied", "17 16"), (Moves{1, 4}));
    EXPECT_EQ(choices("fibonacci-nim", "optimal-varied", "5 4"), (Moves{1, 2, 3, 4}));
    EXPECT_EQ(choices("tictactoe", "optimal-varied", "....X.... O"), (Moves{1, 3, 7, 9}));
    EXPECT_EQ(choices("tictactoe", "random", "XO..X.... O"), (Moves{3, 4, 6, 7, 8, 9}));
    EXPECT_EQ(choices("fibonacci-nim", "greedy", "17 16"), Moves{16});
    EXPECT_EQ(choices("nim", "greedy", "3 3"), Moves{2});
}

TEST(Strategies, AnUnsolvedBoardHasNoOptimalPlayer) {
    const auto game = make_game("tictactoe", {{"rows", "15"}, {"columns", "15"}, {"line", "5"}});
    EXPECT_THROW(check_strategy(*game, "optimal", {game->start({}).text}), InputError);
    EXPECT_THROW(check_strategy(*game, "optimal-varied", {game->start({}).text}), InputError);
    Position position = game->start({});
    for (const Move move : {225, 1, 224, 3, 223, 5, 222}) {
        position = game->apply(position, move);
    }
    Random random(1);
    EXPECT_EQ(make_strategy(*game, "minimax:2")(position, random), 221);
}

TEST(Strategies, RefuseBadNames) {
    const auto game = make_game("nim");
    EXPECT_EQ(refusal([&] { make_strategy(*game, "optmal"); }),
              "unknown reference player \"optmal\"; did you mean \"optimal\"?");
    for (const char* name :
         {"", "minimax", "minimax:", "minimax:0", "minimax:-1", "minimax:65", "minimax:2x"}) {
        EXPECT_THROW(make_strategy(*game, name), InputError) << name;
    }
}

TEST(Strategies, HaveARevisionUnderAnySpelling) {
    for (const char* name : {"optimal", "Optimal_Varied", "minimax", "MCTS: 20", "unknown", ""}) {
        EXPECT_EQ(strategy_revision(name), 1) << name;
    }
}

// Calls `check` on every unfinished position of the toy game, from both seats.
template <typename Check>
void with_extra_turns(support::ToyGame::Search search, const char* name, Check check) {
    const support::ToyGame game(search);
    const Strategy strategy = make_strategy(game, name);
    support::BruteForce brute(game);
    brute.score(game.start(8));
    brute.score(game.start(9));
    Random random(1);
    for (Position position : brute.positions()) {
        for (const Seat seat : {Seat::first, Seat::second}) {
            position.mover = seat;
            if (!position.outcome) {
                SCOPED_TRACE(name + (" in " + position.text));
                ASSERT_NO_FATAL_FAILURE(check(brute, position, strategy(position, random)));
            }
        }
    }
}

TEST(ExtraTurns, DoNotMisleadTheSearches) {
    using enum support::ToyGame::Search;
    const auto keeps_value = [](support::BruteForce& brute, const Position& position, Move move) {
        ASSERT_EQ(std::clamp(brute.score_of(position, move), -1, 1), static_cast<int>(brute.value(position)));
    };
    with_extra_turns(by_rules, "optimal-varied", keeps_value);
    for (const auto search : {by_rules, by_evaluation}) {
        with_extra_turns(search, "minimax:9", keeps_value);
        with_extra_turns(search, "mcts:2000", keeps_value);
    }
}

TEST(ExtraTurns, DoNotHideAWinInOneFromGreedy) {
    with_extra_turns(
        support::ToyGame::Search::by_rules, "greedy", [](auto& brute, const Position& position, Move move) {
            const int win_in_one = support::BruteForce::immediate - 1;
            ASSERT_EQ(brute.score_of(position, move) == win_in_one, brute.score(position) == win_in_one);
        });
}

TEST(ProtocolPlayer, AnswersOnlyTurnsUnderEachGamesRules) {
    ProtocolPlayer player("nim", "optimal", 0);
    EXPECT_EQ(player.answer("turn 3 3\r"), "2");
    EXPECT_EQ(player.answer("end win"), std::nullopt);
    EXPECT_EQ(player.answer(""), std::nullopt);
    EXPECT_EQ(player.answer("game nim second max_take=5 last_coin=wins"), std::nullopt);
    EXPECT_EQ(player.answer("turn 11 5"), "5");
    EXPECT_EQ(player.answer("game nim first"), std::nullopt);
    EXPECT_EQ(player.answer("turn 11 3"), "2");
    for (const char* line : {"game", "game tictactoe first", "game nim first max_take", "game nim first k=1",
                             "turn", "turn 0 0", "turn 11 5"}) {
        EXPECT_THROW(player.answer(line), InputError) << line;
    }
}

}  // namespace
}  // namespace arbiter
