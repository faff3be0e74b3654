#include "harness/suites/suite_kind.hpp"

#include "harness/plans/plan.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {

void SuiteKind::parse(Suite& suite) {
    suite.seats = {Seat::first};
    suite.source->read("repeat", suite.repeat);
}

Job SuiteKind::job(const Task& /*task*/, const Suite& suite, const Contestant& /*player*/,
                   const std::vector<GameOrder>& /*games*/) const {
    throw std::logic_error("the suite " + suite.name + " plays nothing itself");
}

std::unique_ptr<TrialPlan> SuiteKind::plan(TrialSetup setup) const {
    return make_suite_plan(std::move(setup));
}

Mark SuiteKind::mark(const Suite& suite, const Evidence& evidence) const {
    return evidence.tally != nullptr ? mark_games(suite, *evidence.tally) : evidence.unplayed;
}

std::unique_ptr<TrialPlan> plan_trial(const Task& task, const Suite& suite, const Contestant& player,
                                      std::uint64_t seed, WhyUnsupported why_unsupported) {
    const auto make_job = [&task, &suite, player](const std::vector<GameOrder>& games) {
        return suite.kind->job(task, suite, player, games);
    };
    const auto* game = task.as<GameTask>();
    return suite.kind->plan({suite, game != nullptr ? make_game(game->game) : nullptr, seed, make_job,
                             std::move(why_unsupported)});
}

}  // namespace arbiter
