// Seeded simulations with known truths. They print their figures, which docs/reference/averages.md quotes.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>

#include "games/registry.hpp"
#include "harness/plans/average.hpp"
#include "harness/plans/win_rate.hpp"
#include "harness/tournament/pairing.hpp"
#include "harness/tournament/standings.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

// The payoffs of games of Pig against best play, from each seat in turn. One move in `faults` is a crash.
std::vector<Payoff> games_of_pig(const std::string& name, int games, double faults = 0) {
    const auto pig = find_engine("pig");
    const std::array strategies{make_strategy(pig.get(), name), make_strategy(pig.get(), "optimal")};
    Random random(1);
    std::vector<Payoff> payoffs;
    for (int game = 0; game < games; ++game) {
        const auto own = static_cast<Seat>(game % 2);
        const auto episode = pig->begin(random.next());
        while (const auto mover = episode->mover()) {
            const std::string view = episode->view();
            if (mover == own && random.fraction() < faults) {
                episode->forfeit(own);
            } else {
                episode->play(strategies.at(mover == own ? 0 : 1)(
                    view, [&] { return pig->legal_moves(view); }, random));
            }
        }
        payoffs.push_back(episode->payoffs()[number_of(own)]);
    }
    return payoffs;
}

double true_rate(const std::string& name) {
    const auto pig = find_engine("pig");
    return (pig->exact_chance(Seat::first, name, "optimal") +
            pig->exact_chance(Seat::second, name, "optimal")) /
           2;
}

TEST(Luck, PigsRateIsKnownTo2PointsInATenthOfTheGames) {
    const std::vector<Payoff> games = games_of_pig("hold-at:20", 12'000);
    const auto games_needed = [&](std::optional<double> Payoff::* value, std::size_t first) {
        Sample sample(2, 2);
        for (Rate rate; rate.high - rate.low > 0.04; rate = rate_of(sample, {})) {
            for (int more = 0; more < 10; ++more) {
                sample.add(*(games.at(first + sample.games()).*value), std::nullopt);
            }
        }
        return static_cast<double>(sample.games());
    };
    double without_luck = 0;
    for (std::size_t run = 0; run < 10; ++run) {
        without_luck += games_needed(&Payoff::luck_free, 1000 * run) / 10;
    }
    const double counting = games_needed(&Payoff::score, 0);
    std::printf("games for 2 points either way: %.0f without luck, %.0f counting wins\n", without_luck,
                counting);
    // Even a count whose games are fixed beforehand needs this many.
    EXPECT_LE(without_luck, std::pow(1.96 * 0.5 / 0.02, 2) / 10);
    EXPECT_LE(without_luck, counting / 10);
}

TEST(Luck, TakingItOutLeavesTheMeanAndTheIntervalHolds) {
    for (const auto& [name, faults] : {std::pair("hold-at:20", 0.0),
                                       {"hold-at:10", 0.0},
                                       {"random", 0.0},
                                       {"first-legal", 0.0},
                                       {"optimal", 0.0005}}) {
        const std::vector<Payoff> games = games_of_pig(name, 20'000, faults);
        double mean = 0;
        double counted = 0;
        for (const Payoff& game : games) {
            mean += *game.luck_free / 20'000;
            counted += *game.score / 20'000;
        }
        const double truth = faults > 0 ? mean : true_rate(name);
        EXPECT_NEAR(mean, truth, 0.004) << name;
        EXPECT_NEAR(mean, counted, 0.01) << name;
        // A bar near the truth tempts it most to stop on a run of luck.
        const RateTerms terms{truth + 0.02, 20};
        int covered = 0;
        for (std::size_t run = 0; run < 200; ++run) {
            Sample sample(2, 2);
            while (sample.games() < 100 && !may_stop(sample, terms)) {
                sample.add(*games[100 * run + sample.games()].luck_free, std::nullopt);
            }
            const Rate rate = rate_of(sample, terms);
            covered += rate.low <= truth && truth <= rate.high ? 1 : 0;
        }
        std::printf("%s: the interval held in %.1f%% of runs\n", name, covered / 2.0);
        EXPECT_GE(covered, 188) << name;
    }
}

struct Scores {
    const char* name;
    double truth;
    double (*draw)(Random&);
};

double bell(Random& random) {
    return std::sqrt(-2 * std::log(1 - random.fraction())) * std::cos(2 * M_PI * random.fraction());
}

TEST(Luck, AnAveragesIntervalHoldsWheneverPlayStops) {
    const std::array kinds{
        Scores{"a bell", 1000, [](Random& random) { return 1000 + 100 * bell(random); }},
        Scores{"a long tail", 1000, [](Random& random) { return -1000 * std::log(1 - random.fraction()); }},
        Scores{"a very long tail", 1000, [](Random& random) { return 1000 * std::exp(bell(random) - 0.5); }},
        Scores{"rare ruin", 950, [](Random& random) { return random.fraction() < 0.05 ? 0.0 : 1000; }},
        Scores{"rare wins", 200, [](Random& random) { return random.fraction() < 0.1 ? 1100.0 : 100; }}};
    for (const Scores& kind : kinds) {
        for (const double bar : {0.7, 1.0, 1.3, 3.0}) {
            const AverageTerms terms{.bar = bar * kind.truth, .zero = 0, .least = 20};
            Random random(1);
            int covered = 0;
            for (int run = 0; run < 200; ++run) {
                Sample sample(1, 1);
                std::vector<double> values;
                while (sample.games() < 60 && !may_stop(sample, terms)) {
                    sample.add(values.emplace_back(kind.draw(random)), std::nullopt);
                }
                const Bounds interval = mean_of(sample, values, terms).interval;
                covered += interval.low <= kind.truth && kind.truth <= interval.high ? 1 : 0;
            }
            std::printf("%s, bar at %.1f of the truth: the interval held in %.1f%% of runs\n", kind.name, bar,
                        covered / 2.0);
            EXPECT_GE(covered, 188) << kind.name << ", " << bar;
        }
    }
}

TEST(Luck, BelowTheBarPlayGoesOnUntilTheMarkIsClear) {
    const auto games_for = [](double mean, bool is_all_or_nothing) {
        const AverageTerms terms{.bar = 100, .zero = 20, .is_all_or_nothing = is_all_or_nothing, .least = 20};
        Random random(1);
        Sample sample(1, 1);
        while (sample.games() < 2000 && !may_stop(sample, terms)) {
            sample.add(mean * (0.5 + random.fraction()), std::nullopt);
        }
        return sample.games();
    };
    EXPECT_EQ(games_for(200, false), 20);
    EXPECT_LT(games_for(5, false), 40);
    EXPECT_GT(games_for(50, false), 100);
    EXPECT_EQ(games_for(50, true), 20);
}

double true_rating(int player) {
    return 40.0 * player - 140;
}

// Each seat's strength is blurred as Plackett and Luce have it, so that any two meet by their ratings.
void play_table(const Match& match, Random& random, std::vector<GameSet>& sets) {
    std::map<std::pair<int, int>, GameSet> pairs;
    for (int game = 0; game < 2 * match.size(); ++game) {
        std::map<double, int> order;
        for (const int player : match.sides) {
            order[true_rating(player) * std::log(10) / 400 - std::log(-std::log(random.fraction()))] = player;
        }
        for (auto worse = order.begin(); worse != order.end(); ++worse) {
            for (auto better = std::next(worse); better != order.end(); ++better) {
                const auto [one, another] = std::minmax(worse->second, better->second);
                GameSet& set = pairs.try_emplace({one, another}, GameSet{one, another}).first->second;
                ++set.games;
                set.half_points += one == better->second ? 2 : 0;
            }
        }
    }
    std::ranges::transform(pairs, std::back_inserter(sets), [](const auto& pair) { return pair.second; });
}

TEST(Luck, RatingsFromTablesHoldTheTruth) {
    constexpr int players = 8;
    for (const int seats : {3, 5}) {
        Random random(1);
        int covered = 0;
        for (int run = 0; run < 100; ++run) {
            Standings standings;
            std::vector<int> entrants;
            for (int player = 0; player < players; ++player) {
                standings.rows.push_back({.entrant = entrants.emplace_back(player)});
            }
            std::vector<GameSet> sets;
            for (const Match& match : fill_tables(entrants, seats)) {
                play_table(match, random, sets);
            }
            standings.rate(sets, 1, seats);
            covered += static_cast<int>(std::ranges::count_if(standings.rows, [&](const Standing& row) {
                return std::abs(row.rating->elo - true_rating(row.entrant)) <= row.rating->margin;
            }));
        }
        std::printf("%d seats: the rating's interval held in %.1f%% of cases\n", seats, covered / 8.0);
        EXPECT_GE(covered, 0.94 * 100 * players);
    }
}

}  // namespace
}  // namespace arbiter
