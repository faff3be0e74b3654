#include "harness/plans/win_rate.hpp"

#include <gtest/gtest.h>

#include "common/random.hpp"

namespace arbiter {
namespace {

struct Findings {
    double above = 0;  // the shares of the runs
    double covered = 0;
    double mean_games = 0;
};

// Under `games: 20..400`, against a bar of 90%.
Findings simulate(double wins, double draws = 0) {
    constexpr int runs = 300;
    const double truth = wins + draws / 2;
    Random random(1);
    Findings findings;
    for (int run = 0; run < runs; ++run) {
        RateTest test({0.9, 20}, 2, 100);
        while (test.games() < 400 && !test.may_stop()) {
            const double draw = random.fraction();
            test.add(draw < wins           ? Value::win
                     : draw < wins + draws ? Value::draw
                                           : Value::loss,
                     std::nullopt);
        }
        const Rate rate = test.rate();
        findings.above += rate.value >= 0.9 ? 1.0 / runs : 0;
        findings.covered += rate.low <= truth && truth <= rate.high ? 1.0 / runs : 0;
        findings.mean_games += static_cast<double>(rate.games) / runs;
    }
    std::cout << "true rate " << truth << ": above the bar in " << findings.above << " of the runs, after "
              << findings.mean_games << " games\n";
    EXPECT_GE(findings.covered, 0.95);
    return findings;
}

TEST(WinRate, LandsOnTheRightSideFivePointsFromTheBar) {
    EXPECT_GE(simulate(0.95).above, 0.95);
    EXPECT_GE(simulate(0.91, 0.08).above, 0.95);
    EXPECT_LE(simulate(0.85).above, 0.05);
    simulate(0.9);
}

TEST(WinRate, StopsEarlyFarFromTheBar) {
    for (const double wins : {0.0, 0.5, 0.7, 1.0}) {
        EXPECT_LT(simulate(wins).mean_games, 60);
    }
}

TEST(WinRate, ARepeatedGameIsNoEvidence) {
    RateTest test({0.9, 20}, 2, 2);
    while (!test.may_stop()) {
        test.add(Value::win, test.games() % 2);
    }
    const Rate rate = test.rate();
    EXPECT_EQ(std::tuple(rate.value, rate.games, rate.repeats, rate.settled), std::tuple(1.0, 20, 18, false));
    EXPECT_LT(rate.low, 0.5);
}

}  // namespace
}  // namespace arbiter
