#include <set>

#include "common/text.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/run/steps.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

struct OpenTrial {
    const Submission* submission;
    const Task* task;
    const Suite* suite;
    std::int64_t id;
};

// Identical programs share a trial, and so do suites that differ only in name or points.
std::vector<OpenTrial> open_trials(Session& session) {
    Database& record = session.record();

    std::vector<OpenTrial> trials;
    std::set<std::int64_t> seen;
    std::int64_t kept = 0;
    for (const Submission& submission : session.submissions()) {
        for (const Task& task : session.config().tasks) {
            if (!task.has_program()) {
                continue;
            }
            const ProgramEntry program = load_program(record, submission.id, task).value();
            if (!program.runnable()) {
                continue;
            }
            for (const Suite& suite : task.suites) {
                if (suite.starts.empty()) {
                    continue;
                }
                const Trial trial = open_trial(record, program.key, load_suite_key(record, task, suite));
                if (trial.finished) {
                    ++kept;
                } else if (seen.insert(trial.id).second) {
                    trials.push_back({&submission, &task, &suite, trial.id});
                }
            }
        }
    }

    if (kept > 0) {
        say("Keeping " + count_of(kept, "suite result") + " from earlier runs");
    }
    return trials;
}

std::unique_ptr<TrialPlan> plan_for(Session& session, const OpenTrial& trial) {
    const Task& task = *trial.task;
    const Candidate candidate = load_program(session.record(), trial.submission->id, task).value().candidate;
    return plan_trial(task, *trial.suite, candidate.program, session.options().seed,
                      [candidate, &task](const std::string& start, Seat seat) {
                          return why_unsupported(candidate, task, start, seat);
                      });
}

}  // namespace

int play_suites(Session& session) {
    std::vector<OpenTrial> trials;
    session.record().transaction([&] { trials = open_trials(session); });
    std::int64_t games = 0;
    for (const OpenTrial& trial : trials) {
        games += game_count(*trial.suite);
    }
    Progress progress("Playing", games, "game");
    auto waiting = trials.begin();
    const PlanSource source = [&]() -> std::unique_ptr<Plan> {
        if (waiting == trials.end()) {
            return nullptr;
        }
        const OpenTrial& trial = *waiting++;
        return recorded(plan_for(session, trial), session.record(), trial.id, progress,
                        game_count(*trial.suite));
    };
    run_plans(source, session.executor(), progress);

    int errors = 0;
    for (const OpenTrial& trial : trials) {
        errors += load_trial(session.record(), trial.id).finished ? 0 : 1;
    }
    return errors;
}

}  // namespace arbiter
