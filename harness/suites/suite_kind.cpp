#include "harness/suites/suite_kind.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "harness/plans/plan.hpp"

namespace arbiter {

void SuiteKind::parse(const Task& /*task*/, Suite& suite) {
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
    // The program may have kept every limit, so it is for staff to say what the rest is worth.
    if (const std::optional<Duration>& budget = evidence.summary.spent_budget) {
        const Tally& tally = *evidence.tally;
        return {Status::needs_review,
                fmt::format(
                    "stopped after {} of {}, of which {} passed: its sleep and time-outs used up the suite's "
                    "budget, {}",
                    with_commas(tally.games - tally.count(Verdict::skipped)), with_commas(tally.games),
                    with_commas(tally.count(Verdict::pass)), format_duration(*budget)),
                std::nullopt, round_points(suite.points)};
    }
    if (evidence.tally != nullptr && evidence.zero >= bar()) {
        return {
            Status::needs_review,
            fmt::format("{} earns full marks here, so zero_at leaves nothing to earn; make the suite harder",
                        suite.zero_player),
            std::nullopt, round_points(suite.points)};
    }
    return evidence.tally != nullptr ? mark_games(suite, *evidence.tally, evidence.zero) : evidence.unplayed;
}

std::unique_ptr<TrialPlan> plan_trial(const Task& task, const Suite& suite, const Contestant& player,
                                      std::uint64_t seed, WhyUnsupported why_unsupported,
                                      std::function<std::vector<RecordedLine>()> other_games) {
    const auto make_job = [&task, &suite, player](const std::vector<GameOrder>& games) {
        return suite.kind->job(task, suite, player, games);
    };
    const auto* played = task.as<GameTask>();
    return suite.kind->plan({suite, seed, make_job, std::move(why_unsupported), std::move(other_games),
                             played != nullptr && !played->fresh_process,
                             !suite.zero_player.empty() && !std::holds_alternative<Program>(player),
                             task.engine() != nullptr});
}

bool has_secrets(const Suite& suite) {
    return suite.hidden || std::ranges::any_of(suite.starts, [&](const std::string& start) {
               return suite.kind->is_secret(start);
           });
}

}  // namespace arbiter
