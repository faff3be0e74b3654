#include "harness/run/builds.hpp"

#include "harness/executor/scheduler.hpp"
#include "harness/run/steps.hpp"
#include "harness/suites/kinds.hpp"

namespace arbiter {
namespace {

// A game or two from the task's first suite or its tournament, to see whether the program answers at all.
Job trial_job(const Task& task, const Program& program) {
    const auto suite =
        std::ranges::find_if(task.suites, [](const Suite& each) { return !each.starts.empty(); });
    const auto* played = task.as<GameTask>();
    const bool has_suite = suite != task.suites.end();
    if (played == nullptr || (has_suite && suite->kind->question())) {
        return suite->kind->job(task, *suite, program, {game_order(*suite, 1, 0)});
    }
    const auto job_for = [&](const auto& games, const GameSpec& game) {
        const auto order = [&](std::int64_t number, const std::string& start) {
            return GameOrder{.number = number, .start = start, .lead_in = lead_in_of(games.lead_ins, start)};
        };
        return PlayJob{.game = game,
                       .player = program,
                       .opponent = sparring_partner(game) == own_copy ? Contestant(program) : "random",
                       .limits = games.limits,
                       .games = {order(1, games.starts.front()), order(2, games.starts.back())},
                       .contest = true};
    };
    return has_suite ? job_for(*suite, spec_of(task, *suite))
                     : job_for(played->tournament.value(), played->game);
}

bool is_settled(const Candidate& candidate) {
    return candidate.status != ProgramStatus::ready ||
           (!candidate.needs_build && candidate.trial_key.empty());
}

}  // namespace

std::int64_t Builds::add(const Submission& submission) {
    for (const Task& task : session_.config().tasks) {
        if (task.has_program() &&
            !is_settled(load_program(session_.record(), submission.id, task).value().candidate)) {
            waiting_.push_back({submission, &task});
            unbuilt_.insert(submission.id);
        }
    }
    return static_cast<std::int64_t>(unbuilt_.count(submission.id));
}

std::unique_ptr<Plan> Builds::next_plan(Progress& progress) {
    while (!waiting_.empty()) {
        const Unbuilt unbuilt = std::move(waiting_.front());
        waiting_.pop_front();
        const ProgramEntry entry = session_.examine(unbuilt.submission, *unbuilt.task);
        if (is_settled(entry.candidate)) {
            save(unbuilt, entry);
            progress.advance(1);
        } else if (const auto [twins, is_first] = twins_.try_emplace(entry.candidate.key); !is_first) {
            twins->second.push_back(unbuilt);
        } else {
            Job job = entry.candidate.needs_build
                          ? session_.builder().begin_build(entry.candidate, unbuilt.submission, *unbuilt.task)
                          : trial_job(*unbuilt.task, entry.candidate.program);
            return std::make_unique<OneJobPlan>(std::move(job),
                                                [this, unbuilt, entry, &progress](const JobResult& result) {
                                                    conclude(unbuilt, entry, result, progress);
                                                });
        }
    }
    return nullptr;
}

void Builds::conclude(const Unbuilt& unbuilt, ProgramEntry entry, const JobResult& result,
                      Progress& progress) {
    std::ranges::move(twins_.extract(entry.candidate.key).mapped(), std::back_inserter(waiting_));
    if (!result.error.empty()) {
        entry.error = result.error;
        entry.candidate.needs_build = true;
        ++errors_;
    } else if (result.build) {
        session_.builder().finish_build(entry.candidate, *result.build);
    } else {
        Signs signs;
        signs.add(result);
        session_.builder().finish_trial(entry.candidate, signs.answered);
    }
    if (result.error.empty() && entry.candidate.has_makefile) {
        waiting_.push_back(unbuilt);
        progress.advance(-1);
    } else {
        save(unbuilt, entry);
    }
}

void Builds::save(const Unbuilt& unbuilt, const ProgramEntry& entry) {
    save_program(session_.record(), unbuilt.submission.id, *unbuilt.task, entry);
    unbuilt_.erase(unbuilt_.find(unbuilt.submission.id));
}

int build_programs(Session& session) {
    Builds builds(session);
    std::int64_t wanted = 0;
    for (const Submission& submission : session.submissions()) {
        wanted += builds.add(submission);
    }
    Progress progress("Building", wanted, "program");
    run_plans([&] { return builds.next_plan(progress); }, session.executor(), progress);
    return builds.errors();
}

}  // namespace arbiter
