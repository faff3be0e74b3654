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
        Sample sample(2, 100);
        while (sample.games() < 400 && !may_stop(sample, {0.9, 20})) {
            const double draw = random.fraction();
            sample.add(draw < wins ? 1 : draw < wins + draws ? 0.5 : 0, std::nullopt);
        }
        const Rate rate = rate_of(sample, {0.9, 20});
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
    Sample sample(2, 2);
    while (!may_stop(sample, {0.9, 20})) {
        sample.add(1, sample.games() % 2);
    }
    const Rate rate = rate_of(sample, {0.9, 20});
    EXPECT_EQ(std::tuple(rate.value, rate.games, rate.repeats, rate.settled), std::tuple(1.0, 20, 18, false));
    EXPECT_LT(rate.low, 0.5);
}

}  // namespace
}  // namespace arbiter
