#include <gtest/gtest.h>

#include <set>

#include "common/lists.hpp"
#include "common/random.hpp"
#include "games/registry.hpp"
#include "harness/plans/plan.hpp"
#include "harness/suites/kinds.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

using Counts = std::map<Verdict, std::int64_t>;
// A pretend program's verdict on a game. `earlier` is how many games its process has played before.
using Behaviour = std::function<Verdict(std::int64_t number, std::size_t earlier)>;

Behaviour hangs_where(const std::function<bool(std::int64_t)>& hangs, Verdict how = Verdict::time_limit) {
    return [=](std::int64_t number, std::size_t) { return hangs(number) ? how : Verdict::pass; };
}

// Plays a suite on piles of 2, 3, ... chips with pretend referees.
struct Simulation {
    Task task{.kind = GameTask{{.name = "fibonacci-nim"}}};
    Suite suite{.kind = games_against("optimal"), .seats = {Seat::first}};
    std::unique_ptr<Game> game = make_game(task.subject());
    Behaviour behaviour;
    WhyUnsupported why_unsupported = [](const std::string&, Seat) { return std::nullopt; };
    Duration cost_of_a_timeout{};
    std::size_t referees = 1;
    std::uint64_t interruptions = 0;  // in a hundred results

    std::vector<PlayJob> issued;
    int timeouts = 0;
    std::unique_ptr<TrialPlan> plan;

    Simulation(int starts, Behaviour program) : behaviour(std::move(program)) {
        for (int index = 0; index < starts; ++index) {
            suite.starts.push_back(game->start(index + 2).text);
        }
    }

    JobResult referee(const PlayJob& job) {
        issued.push_back(job);
        JobResult result;
        int streak = 0;
        std::size_t earlier = 0;
        for (std::size_t index = 0; index < job.games.size() && streak < job.early_end.timeouts; ++index) {
            const GameOrder& order = job.games[index];
            const Verdict verdict = behaviour(order.number, earlier);
            earlier = job.fresh_process || is_fault(verdict) ? 0 : earlier + 1;
            GameRecord& record = result.games.emplace_back(blank_record(order));
            record.player().verdict = verdict;
            record.player().usage.idle = is_timeout(verdict) ? cost_of_a_timeout : Duration();
            streak = is_timeout(verdict) ? streak + 1 : 0;
            timeouts += is_timeout(verdict) ? 1 : 0;
        }
        return result;
    }

    std::vector<GameRow> play(std::uint64_t seed = 0) {
        Random random(seed);
        const auto new_plan = [&] { return plan_trial(task, suite, "greedy", 1, why_unsupported); };
        std::vector<std::pair<std::int64_t, JobResult>> stored;
        std::set<std::int64_t> ids;
        std::vector<std::pair<std::int64_t, JobResult>> running;
        for (plan = new_plan(); !plan->done();) {
            for (std::optional<PlannedJob> job; running.size() < referees && (job = plan->next());) {
                running.emplace_back(job->id, referee(std::get<PlayJob>(job->job)));
            }
            if (running.empty()) {
                throw std::logic_error("the plan is stuck");
            }
            random.shuffle(running);
            EXPECT_TRUE(ids.insert(running.back().first).second) << "an id was used twice";
            stored.push_back(running.back());
            plan->take(running.back().first, running.back().second);
            running.pop_back();
            if (random.below(100) < interruptions) {
                running.clear();
                plan = new_plan();
                for (const auto& [id, result] : stored) {
                    plan->take(id, result);
                }
            }
        }
        return plan->games();
    }

    Counts counts(std::uint64_t seed = 0) { return tally_of(play(seed)).verdicts; }
};

TEST(SuitePlan, OrdersGamesByStartSeatAndRepeatWithSeedsOfTheirOwn) {
    Suite suite{.starts = {"4 3", "5 4"}, .seats = {Seat::first, Seat::second}, .repeat = 2};
    std::string order;
    std::set<std::uint64_t> seeds;
    for (std::int64_t number = 1; number <= game_count(suite); ++number) {
        const GameOrder game = game_order(suite, number, 1);
        order += game.start.substr(0, 1) + name_of(game.seat).front() + " ";
        seeds.insert({game.seed, game_order(suite, number, 2).seed});
    }
    EXPECT_EQ(order, "4f 4f 4s 4s 5f 5f 5s 5s ");
    EXPECT_EQ(seeds.size(), 16U);
    const std::uint64_t seed = game_order(suite, 5, 1).seed;
    suite.starts = {"5 4"};
    EXPECT_EQ(game_order(suite, 1, 1).seed, seed);
}

TEST(SuitePlan, PlaysEveryGameOnceInAProcessOfItsOwn) {
    Simulation run(100, hangs_where([](auto) { return false; }));
    run.suite.seats = {Seat::first, Seat::second};
    EXPECT_EQ(run.counts(), (Counts{{Verdict::pass, 200}}));
    std::size_t games = 0;
    for (const PlayJob& job : run.issued) {
        EXPECT_TRUE(job.fresh_process);
        games += job.games.size();
    }
    EXPECT_EQ(games, 200U);
}

TEST(SuitePlan, BlocksAreTheSameHoweverTheJobsFinish) {
    const auto verdicts = [](std::size_t referees, std::uint64_t seed) {
        Simulation run(200, [](std::int64_t number, std::size_t earlier) {
            return number > 40 && number < 47 ? Verdict::time_limit
                   : earlier % 3 == 2         ? Verdict::pass
                                              : Verdict::outplayed;
        });
        std::get<GameTask>(run.task.kind).fresh_process = false;
        run.referees = referees;
        run.interruptions = referees > 1 ? 20 : 0;
        return mapped(run.play(seed), &GameRow::verdict);
    };
    const std::vector<Verdict> alone = verdicts(1, 0);
    EXPECT_EQ(std::count(alone.begin(), alone.begin() + 35, Verdict::pass), 11);
    EXPECT_EQ(alone[34], Verdict::pass);  // the third game of the second block
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        EXPECT_EQ(verdicts(1 + seed, seed), alone);
    }
}

TEST(SuitePlan, TimeOutsBetweenPassesEndAtTheBudget) {
    Simulation run(2000, hangs_where([](auto number) { return number % 5 != 0; }));
    run.suite.limits.time = run.cost_of_a_timeout = std::chrono::seconds(1);
    EXPECT_EQ(run.counts(),
              (Counts{{Verdict::pass, 75}, {Verdict::time_limit, 301}, {Verdict::skipped, 1624}}));
    EXPECT_EQ(run.plan->summary().spent_budget, std::chrono::seconds(300));
}

TEST(SuitePlan, ASlowSolverCannotSpreadItsWorkOverManyGames) {
    Simulation run(200, [](std::int64_t number, std::size_t earlier) {
        return number > 100 && earlier == 0 ? Verdict::time_limit : Verdict::pass;
    });
    EXPECT_EQ(run.counts(),
              (Counts{{Verdict::pass, 100}, {Verdict::time_limit, 15}, {Verdict::skipped, 85}}));
}

TEST(SuitePlan, AHungProgramCostsFifteenTimeOutsHoweverManyRefereesThereAre) {
    for (const std::size_t referees : {1, 2, 64}) {
        Simulation run(1997, hangs_where([](auto) { return true; }, Verdict::no_reply));
        run.referees = referees;
        const std::vector<GameRow> games = run.play();
        EXPECT_EQ(tally_of(games).verdicts, (Counts{{Verdict::no_reply, 15}, {Verdict::skipped, 1982}}));
        EXPECT_EQ(run.timeouts, 15);
        EXPECT_EQ(games.back().verdict, Verdict::no_reply);
        EXPECT_EQ(message_of(run.game.get(), run.plan->unplayed(games[5])),
                  "N = 7: not played, after 5 time-outs in a row and 10 more in later games");
    }
}

TEST(SuitePlan, AStreakCountsAcrossChunks) {
    // Chunks hold 8 games here, so the streak is games 7 to 11.
    Simulation run(100, hangs_where([](auto number) { return number >= 7; }));
    const std::vector<GameRow> games = run.play();
    EXPECT_EQ(games[10].verdict, Verdict::time_limit);
    EXPECT_EQ(games[11].verdict, Verdict::skipped);
}

TEST(SuitePlan, PlaysOnWhereALaterStartAnswers) {
    Simulation run(105, hangs_where([](auto number) { return number < 50 || number > 60; }));
    EXPECT_EQ(run.counts()[Verdict::pass], 11);
    Simulation gap(100, hangs_where([](auto number) { return number >= 10 && number < 40; }));
    EXPECT_EQ(gap.counts(), (Counts{{Verdict::pass, 70}, {Verdict::time_limit, 30}}));
    Simulation broken(100, hangs_where([](auto number) { return number % 5 != 1; }));
    EXPECT_EQ(broken.counts(), (Counts{{Verdict::pass, 20}, {Verdict::time_limit, 80}}));
}

TEST(SuitePlan, NeverPlaysAnUnsupportedGame) {
    Simulation run(10, hangs_where([](auto) { return false; }));
    run.suite.seats = {Seat::first, Seat::second};
    run.why_unsupported = [](const std::string&, Seat seat) {
        return seat == Seat::second ? std::optional<std::string>("it only moves first") : std::nullopt;
    };
    const std::vector<GameRow> games = run.play();
    EXPECT_EQ(tally_of(games).verdicts, (Counts{{Verdict::pass, 10}, {Verdict::unsupported, 10}}));
    EXPECT_EQ(message_of(run.game.get(), run.plan->unplayed(games[1])), "N = 2: it only moves first");

    run.suite.seats = {Seat::second};
    run.issued.clear();
    EXPECT_EQ(run.counts(), (Counts{{Verdict::unsupported, 10}}));
    EXPECT_TRUE(run.issued.empty());
}

// Runs of time-outs, and losses that come of how many games the process has played.
Behaviour erratic_program(Random& random) {
    const std::uint64_t seed = random.next();
    const std::uint64_t run_length = 1 + random.below(25);
    const std::uint64_t hanging = random.below(11);
    return [=](std::int64_t number, std::size_t earlier) {
        if (Random(seed + number / run_length).below(10) < hanging) {
            return number % 3 == 0 ? Verdict::no_reply : Verdict::time_limit;
        }
        return earlier % 4 == 3 ? Verdict::outplayed : Verdict::pass;
    };
}

TEST(SuitePlan, AnyOrderOfResultsAndAnyInterruptionGiveTheSameVerdicts) {
    int skipping = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Simulation run(1 + static_cast<int>(random.below(60)), erratic_program(random));
        run.suite.seats.resize(1 + random.below(2), Seat::second);
        run.suite.repeat = 1 + static_cast<int>(random.below(3));
        run.cost_of_a_timeout = std::chrono::seconds(random.below(2));
        run.suite.max_timeouts = 1 + static_cast<int>(random.below(9));
        if (seed % 3 == 0) {
            random.shuffle(run.suite.starts);
        }
        const std::vector<GameRow> expected = run.play();
        skipping += tally_of(expected).count(Verdict::skipped) > 0 ? 1 : 0;

        run.referees = 2 + random.below(16);
        run.interruptions = random.below(30);
        const std::vector<GameRow> games = run.play(seed);
        ASSERT_EQ(std::ssize(games), game_count(run.suite));
        for (std::size_t index = 0; index < games.size(); ++index) {
            ASSERT_EQ(games[index].number, std::int64_t(index + 1));
            ASSERT_EQ(games[index].verdict, expected[index].verdict);
        }
    }
    EXPECT_GT(skipping, 30);
    EXPECT_LT(skipping, 270);
}

TEST(SuitePlan, CountsTimeOutsInARowAsProgressTowardBeingHung) {
    Simulation run(1500, hangs_where([](std::int64_t) { return true; }));
    const auto plan = plan_trial(run.task, run.suite, "greedy", 1, run.why_unsupported);
    while (!plan->done()) {
        EXPECT_EQ(plan->settled(), 100 * run.timeouts);
        const PlannedJob job = plan->next().value();
        plan->take(job.id, run.referee(std::get<PlayJob>(job.job)));
    }
    EXPECT_EQ(run.timeouts, 15);
}

}  // namespace
}  // namespace arbiter
