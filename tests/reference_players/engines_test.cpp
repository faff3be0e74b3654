// The built-in games with chance or secrets.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

// By seat. `watch` sees the game before each move.
std::unique_ptr<Episode> played_out(const Engine& engine, const std::vector<std::string>& names,
                                    std::uint64_t seed,
                                    const std::function<void(const Episode&)>& watch = nullptr) {
    std::vector<EngineStrategy> strategies;
    std::ranges::transform(names, std::back_inserter(strategies),
                           [&](const std::string& name) { return make_strategy(&engine, name); });
    Random random(seed + 1);
    std::unique_ptr<Episode> episode = engine.begin(seed);
    while (const auto mover = episode->mover()) {
        if (watch) {
            watch(*episode);
        }
        const std::string view = episode->view();
        episode->play(
            strategies.at(number_of(*mover))(view, [&] { return engine.legal_moves(view); }, random));
    }
    return episode;
}

double mean_score(const Engine& engine, const std::string& name, int games) {
    double sum = 0;
    for (int seed = 0; seed < games; ++seed) {
        sum += *played_out(engine, {name}, seed)->payoffs()[0].score;
    }
    return sum / games;
}

TEST(Engines, EveryOneTakesJustItsLegalMovesAndPaysForNoFault) {
    for (const std::string& name : every_game_name()) {
        const auto engine = find_engine(name);
        for (std::uint64_t seed = 0; engine && seed < 20; ++seed) {
            const std::vector<std::string> seats(engine->traits().seats, "random");
            std::vector<std::string> moves;
            const auto payoffs =
                played_out(*engine, seats, seed, [&](const Episode& episode) {
                    const std::vector<std::string> legal = engine->legal_moves(episode.view());
                    for (const char* text :
                         {"roll", "hold", "c", "d", "up", "left", "1 1", "8 8", "9 1", "0 1", "", "x"}) {
                        ASSERT_EQ(episode.read(text).move.empty(), std::ranges::count(legal, text) == 0)
                            << name << text;
                    }
                    moves.push_back(episode.view());
                })->payoffs();
            for (const std::size_t cut : {std::size_t{0}, moves.size() / 2, moves.size() - 1}) {
                std::size_t made = 0;
                Seat seat{};
                const auto stopped = engine->begin(seed);
                Random random(seed + 1);
                for (; seat = stopped->mover().value(), made < cut; ++made) {
                    ASSERT_EQ(stopped->view(), moves[made]) << "a seed plays alike each time";
                    stopped->play(random.pick(engine->legal_moves(stopped->view())));
                }
                stopped->forfeit(seat);
                EXPECT_FALSE(stopped->mover());
                EXPECT_LE(stopped->payoffs()[number_of(seat)].score, payoffs[number_of(seat)].score) << name;
                EXPECT_GE(stopped->payoffs()[number_of(seat)].score, engine->traits().least_score) << name;
            }
        }
    }
}

TEST(Pig, HasTheKnownChances) {
    const auto pig = find_engine("pig");
    EXPECT_NEAR(pig->chances("0 0 0").second.at(0).second, 0.530593, 5e-7);
    EXPECT_NEAR(pig->exact_chance(Seat::first, "optimal", "optimal"), 0.530593, 5e-7);
    EXPECT_NEAR(pig->exact_chance(Seat::first, "hold-at:20", "optimal"), 0.49166, 5e-6);
    EXPECT_NEAR(pig->exact_chance(Seat::second, "hold-at:20", "optimal"), 0.42850, 5e-6);
    EXPECT_NEAR(pig->exact_chance(Seat::first, "hold-at:25", "optimal"), 0.50914, 5e-6);
    EXPECT_NEAR(pig->exact_chance(Seat::second, "hold-at:25", "optimal"), 0.44873, 5e-6);
}

TEST(Pig, AGameVariesAsIsKnown) {
    const auto pig = find_engine("pig");
    constexpr int games = 4000;
    // Counting wins, with the same dice from both seats, and by the worth that moves gave up.
    std::array<double, 3> sums{};
    std::array<double, 3> squares{};
    for (int seed = 0; seed < games; ++seed) {
        const Payoff first = played_out(*pig, {"hold-at:20", "optimal"}, seed)->payoffs()[0];
        const Payoff second = played_out(*pig, {"optimal", "hold-at:20"}, seed)->payoffs()[1];
        const std::array values{*first.score, (*first.score + *second.score) / std::sqrt(2),
                                *first.luck_free};
        for (std::size_t way = 0; way < values.size(); ++way) {
            sums.at(way) += values.at(way) / games;
            squares.at(way) += values.at(way) * values.at(way) / games;
        }
    }
    const auto deviation = [&](int way) { return std::sqrt(squares.at(way) - sums.at(way) * sums.at(way)); };
    EXPECT_NEAR(deviation(0), 0.50, 0.005);
    EXPECT_NEAR(deviation(1), 0.33, 0.03);
    EXPECT_NEAR(deviation(2), 0.056, 0.01);
}

TEST(Pig, TwoProgramsMeetTheSameDiceAfterTheirPlayHasParted) {
    const auto pig = find_engine("pig", {{"goal", "200"}});
    const auto first_rolls = [&](const std::string& name) {
        std::vector<std::string> rolls;
        bool has_begun = false;
        played_out(*pig, {name, "hold-at:2"}, 7, [&](const Episode& episode) {
            if (std::exchange(has_begun, episode.view().ends_with(" 0"))) {
                rolls.push_back(episode.describe_last_move());
            }
        });
        rolls.resize(20);
        return rolls;
    };
    EXPECT_EQ(first_rolls("hold-at:5"), first_rolls("hold-at:15"));
}

TEST(Pig, BestPlayIsNeverBlamed) {
    const auto pig = find_engine("pig");
    int blamed = 0;
    for (int seed = 0; seed < 200; ++seed) {
        const auto game = played_out(*pig, {"optimal", "hold-at:14"}, seed);
        EXPECT_EQ(game->explain_loss(Seat::first)->played, "");
        blamed += mentions(game->explain_loss(Seat::second)->words, "holding at 14 here cost") ? 1 : 0;
    }
    EXPECT_GT(blamed, 20);
}

TEST(Dilemma, HasTheKnownPayoffs) {
    const auto dilemma = find_engine("prisoners-dilemma");
    const auto against = [&](const std::string& name) {
        const std::vector<Payoff> payoffs = played_out(*dilemma, {"tit-for-tat", name}, 0)->payoffs();
        return std::pair(*payoffs[0].score, *payoffs[1].score);
    };
    EXPECT_EQ(against("tit-for-tat"), std::pair(600.0, 600.0));
    EXPECT_EQ(against("always-d"), std::pair(199.0, 204.0));
    EXPECT_EQ(against("alternator"), std::pair(498.0, 503.0));
}

TEST(Dilemma, FromAFaultOnItsAuthorGetsTheLeastAndTheOtherTheReward) {
    const auto dilemma = find_engine("prisoners-dilemma", {{"rounds", "10"}, {"sucker", "-2"}});
    const auto game = dilemma->begin(0);
    game->play("d");
    EXPECT_EQ(game->view(), "- -") << "the second seat does not see the first's move";
    game->play("c");
    game->forfeit(Seat::first);
    EXPECT_EQ(game->payoffs()[0].score, 5 - 9 * 2);
    EXPECT_EQ(game->payoffs()[1].score, -2 + 9 * 3);
}

// Each cell's share of all layouts of 4 mines on 4 by 4 cells that fit the view.
std::vector<double> chances_by_trying_all(const std::string& view) {
    std::vector<double> chances(16);
    double layouts = 0;
    for (unsigned mines = 0; mines < 1U << 16U; ++mines) {
        bool fits = std::popcount(mines) == 4;
        for (int cell = 0; cell < 16 && fits; ++cell) {
            int near = 0;
            for (int other = 0; other < 16; ++other) {
                near += (mines >> other & 1U) != 0 && std::abs(other / 4 - cell / 4) < 2 &&
                                std::abs(other % 4 - cell % 4) < 2
                            ? 1
                            : 0;
            }
            fits = view[cell] == '.' || ((mines >> cell & 1U) == 0 && view[cell] == '0' + near);
        }
        layouts += fits ? 1 : 0;
        for (int cell = 0; cell < 16 && fits; ++cell) {
            chances[cell] += mines >> cell & 1U;
        }
    }
    std::ranges::transform(chances, chances.begin(), [&](double count) { return count / layouts; });
    return chances;
}

TEST(Minesweeper, EachCellsChanceIsThatOfAllLayouts) {
    const auto game = find_engine("minesweeper", {{"rows", "4"}, {"columns", "4"}, {"mines", "4"}});
    int compared = 0;
    for (int seed = 0; seed < 60; ++seed) {
        played_out(*game, {"random"}, seed, [&](const Episode& episode) {
            if (const std::string view = episode.view(); view != std::string(16, '.')) {
                const std::vector<double> truth = chances_by_trying_all(view);
                for (const auto& [move, chance] : game->chances(view).second) {
                    ASSERT_NEAR(chance, truth.at(4 * (move[0] - '1') + move[2] - '1'), 1e-12)
                        << view << " " << move;
                    ++compared;
                }
            }
        });
    }
    EXPECT_GT(compared, 1000);
}

TEST(Minesweeper, TheSafestPlayerNearsTheKnownRateAndIsNeverBlamed) {
    const auto expert = find_engine("minesweeper", {{"rows", "16"}, {"columns", "30"}, {"mines", "99"}});
    int wins = 0;
    for (int seed = 0; seed < 200; ++seed) {
        const auto game = played_out(*expert, {"safest"}, seed);
        const bool has_won = game->payoffs()[0].result == Value::win;
        wins += has_won ? 1 : 0;
        EXPECT_TRUE(has_won || game->explain_loss(Seat::first)->played.empty());
    }
    std::printf("safest wins %d of 200, and %.1f%% on 8 by 8\n", wins,
                100 * mean_score(*find_engine("minesweeper"), "safest", 4000));
    EXPECT_NEAR(wins / 200.0, 0.41, 0.08);
}

TEST(Minesweeper, TheFirstCellIsSafe) {
    const auto full = find_engine("minesweeper", {{"rows", "2"}, {"columns", "2"}, {"mines", "3"}});
    EXPECT_EQ(mean_score(*full, "random", 20), 1);
}

TEST(Tiles, TheScoreIsTheSumOfTheMergesAndOneTileInTenIsA4) {
    const auto game = find_engine("2048");
    double fours = 0;
    double tiles = 0;
    for (int seed = 0; seed < 100; ++seed) {
        int moves = 0;
        const auto episode = played_out(*game, {"random"}, seed, [&](const Episode& /*before*/) { ++moves; });
        // A tile of 2^n that is made of 2s has scored n - 1 times its worth, and each new 4 skips a merge.
        double sum = 0;
        double from_twos = 0;
        for (const std::string& cell : episode->frame()) {
            sum += std::stoi(cell);
            from_twos += std::stoi(cell) * (std::log2(std::stoi(cell)) - 1);
        }
        const double new_fours = sum / 2 - (moves + 2);
        ASSERT_EQ(episode->payoffs()[0].score, from_twos - 4 * new_fours);
        fours += new_fours;
        tiles += moves + 2;
    }
    EXPECT_NEAR(fours / tiles, 0.1, 0.01);
}

TEST(Tiles, ADeeperSearchScoresMore) {
    const auto game = find_engine("2048");
    const std::array means{mean_score(*game, "random", 20), mean_score(*game, "expectimax:1", 20),
                           mean_score(*game, "expectimax", 10)};
    std::printf("mean scores: random %.0f, expectimax:1 %.0f, expectimax:2 %.0f\n", means[0], means[1],
                means[2]);
    EXPECT_GT(means[1], 2 * means[0]);
    EXPECT_GT(means[2], 2 * means[1]);
}

}  // namespace
}  // namespace arbiter
