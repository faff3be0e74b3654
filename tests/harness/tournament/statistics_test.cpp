// Seeded simulations with known strengths. They print their figures, which docs/reference/ratings.md quotes.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <numeric>

#include "common/random.hpp"
#include "harness/tournament/ratings.hpp"
#include "harness/tournament/sprt.hpp"

namespace arbiter {
namespace {

struct Conditions {
    const char* name;
    double draws = 0;      // the share of games between equals
    double one_sided = 0;  // the share of starts that the first mover wins, between equals
    int copies = 1;        // how often deterministic players repeat each game
};

// Half points from one start and both seats. Whatever the conditions, the mean is what `lead` predicts.
int play_pair(double lead, const Conditions& conditions, Random& random) {
    const double score = 1 / (1 + std::pow(10, -lead / 400));
    const double room = 2 * std::min(score, 1 - score);
    if (random.fraction() < conditions.one_sided * room) {
        return 2;
    }
    const double left = (score - conditions.one_sided * room / 2) / (1 - conditions.one_sided * room);
    const double draw = conditions.draws * 2 * std::min(left, 1 - left);
    int half_points = 0;
    for (int game = 0; game < 2; ++game) {
        const double luck = random.fraction();
        half_points += luck < draw ? 1 : luck < left + draw / 2 ? 2 : 0;
    }
    return half_points;
}

double coverage(int players, int starts, const Conditions& conditions, double prior) {
    Random random(1);
    int covered = 0;
    const int tournaments = 3000 / players;
    for (int tournament = 0; tournament < tournaments; ++tournament) {
        std::vector<double> truth(players);
        std::vector<GameSet> sets;
        for (int one = 0; one < players; ++one) {
            truth[one] = 500 * random.fraction();
            for (int set = 0; set < one * starts; ++set) {
                const int half_points = play_pair(truth[one] - truth[set % one], conditions, random);
                sets.push_back({one, set % one, 2 * conditions.copies, half_points * conditions.copies});
            }
        }
        const double mean = std::reduce(truth.begin(), truth.end()) / players;
        const Ratings ratings = fit_ratings(players, sets, prior);
        for (int one = 0; one < players; ++one) {
            covered +=
                std::abs(ratings.players[one]->elo - (truth[one] - mean)) <= ratings.players[one]->margin ? 1
                                                                                                          : 0;
        }
    }
    return covered / static_cast<double>(tournaments * players);
}

TEST(Ratings, IntervalsCoverTheTruth) {
    for (const Conditions& conditions : {Conditions{"independent games"},
                                         {"draws", 0.5},
                                         {"one-sided starts", 0.1, 0.6},
                                         {"repeated games", 0.1, 0, 4}}) {
        for (const auto& [players, starts] : {std::pair(2, 50), {6, 5}, {20, 1}, {20, 5}}) {
            for (const double prior : {0.0, default_prior}) {
                const double share = coverage(players, starts, conditions, prior);
                std::printf("%s, %d players, %d starts, prior %g: %.1f%%\n", conditions.name, players, starts,
                            prior, 100 * share);
                EXPECT_NEAR(share, 0.95, 0.03);
            }
        }
    }
}

TEST(Ratings, WithoutAPriorEachPlayersExpectedScoreIsItsOwn) {
    const std::vector<GameSet> sets{{0, 1, 10, 13}, {1, 2, 4, 7}, {2, 0, 6, 3}, {2, 3, 1000, 1999}};
    const Ratings ratings = fit_ratings(5, sets, 0);
    std::vector<double> surprise(4);
    for (const GameSet& set : sets) {
        const double lead = ratings.players[set.one]->elo - ratings.players[set.another]->elo;
        const double excess = set.half_points / 2.0 - set.games / (1 + std::pow(10, -lead / 400));
        surprise[set.one] += excess;
        surprise[set.another] -= excess;
    }
    for (const double excess : surprise) {
        EXPECT_NEAR(excess, 0, 1e-8);
    }
    EXPECT_FALSE(ratings.needed_prior);
    EXPECT_FALSE(ratings.players[4]);
}

TEST(Ratings, AStrictOrderIsFiniteAndKept) {
    std::vector<GameSet> sets;
    for (int one = 0; one < 60; ++one) {
        for (int another = 0; another < one; ++another) {
            sets.push_back({one, another, 200, 400});
        }
    }
    for (const double prior : {0.0, least_prior, default_prior}) {
        const Ratings ratings = fit_ratings(60, sets, prior);
        EXPECT_EQ(ratings.needed_prior, prior == 0);
        for (int one = 1; one < 60; ++one) {
            ASSERT_GT(ratings.players[one]->elo, ratings.players[one - 1]->elo) << prior;
            ASSERT_TRUE(std::isfinite(ratings.players[one]->margin)) << prior;
        }
    }
}

TEST(Sprt, ErrsAsOftenAsStated) {
    const SprtTerms terms{.elo0 = 0, .elo1 = 60, .alpha = 0.05, .beta = 0.1};
    constexpr int runs = 1000;
    Random random(2);
    for (const Conditions& conditions :
         {Conditions{"independent games"}, {"one-sided starts and draws", 0.3, 0.5}}) {
        for (const bool stronger : {false, true}) {
            int errors = 0;
            for (int run = 0; run < runs; ++run) {
                Sprt test(terms);
                while (test.decision() == Sprt::Decision::undecided) {
                    test.add(play_pair(stronger ? terms.elo1 : terms.elo0, conditions, random));
                }
                errors += (test.decision() == Sprt::Decision::h1) != stronger ? 1 : 0;
            }
            const double stated = stronger ? terms.beta : terms.alpha;
            std::printf("%s, stated %g: %.3f\n", conditions.name, stated, errors / double{runs});
            EXPECT_LT(errors, runs * stated + 2 * std::sqrt(runs * stated * (1 - stated)));
            EXPECT_GT(errors, runs * stated / 2);
        }
    }
}

TEST(Sprt, EndsWhereEveryPairIsLevel) {
    Sprt test({});
    for (int pairs = 0; pairs < 100; ++pairs) {
        test.add(2);
    }
    EXPECT_EQ(test.decision(), Sprt::Decision::h0);
}

}  // namespace
}  // namespace arbiter
