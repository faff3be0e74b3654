#include <set>

#include "harness/executor/scheduler.hpp"
#include "harness/run/steps.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

struct Unbuilt {
    const Submission* submission;
    const Task* task;
};

// A game or two from the task's first suite or its tournament, to see whether the program answers at all.
Job trial_job(const Task& task, const Program& program) {
    const auto suite =
        std::ranges::find_if(task.suites, [](const Suite& each) { return !each.starts.empty(); });
    const auto* played = task.as<GameTask>();
    const bool has_suite = suite != task.suites.end();
    if (played == nullptr || (has_suite && suite->kind->question())) {
        return suite->kind->job(task, *suite, program, {game_order(*suite, 1, 0)});
    }
    const auto job_for = [&](const auto& games) {
        const auto order = [&](std::int64_t number, const std::string& start) {
            return GameOrder{.number = number, .start = start, .lead_in = lead_in_of(games.lead_ins, start)};
        };
        return PlayJob{.game = played->game,
                       .player = program,
                       .opponent = "random",
                       .limits = games.limits,
                       .games = {order(1, games.starts.front()), order(2, games.starts.back())},
                       .contest = true};
    };
    return has_suite ? job_for(*suite) : job_for(played->tournament.value());
}

bool is_settled(const Candidate& candidate) {
    return candidate.status != ProgramStatus::ready ||
           (!candidate.needs_build && candidate.trial_key.empty());
}

class Builds {
public:
    Builds(Session& session, std::vector<Unbuilt> wanted)
        : session_(session),
          progress_("Building", std::ssize(wanted), "program"),
          postponed_(std::move(wanted)) {}

    int run() {
        while (!postponed_.empty()) {
            round_ = std::exchange(postponed_, {});
            taken_ = 0;
            run_plans([this] { return next_plan(); }, session_.executor(), progress_);
        }
        return errors_;
    }

private:
    std::unique_ptr<Plan> next_plan() {
        while (taken_ < round_.size()) {
            const Unbuilt unbuilt = round_[taken_++];
            ProgramEntry entry = session_.examine(*unbuilt.submission, *unbuilt.task);
            if (is_settled(entry.candidate)) {
                save(unbuilt, entry);
                progress_.advance(1);
            } else if (!building_.insert(entry.candidate.key).second) {
                postponed_.push_back(unbuilt);  // its twin's result will be in the cache by the next round
            } else {
                Job job =
                    entry.candidate.needs_build
                        ? session_.builder().begin_build(entry.candidate, *unbuilt.submission, *unbuilt.task)
                        : trial_job(*unbuilt.task, entry.candidate.program);
                return std::make_unique<OneJobPlan>(
                    std::move(job),
                    [this, unbuilt, entry](const JobResult& result) { conclude(unbuilt, entry, result); });
            }
        }
        return nullptr;
    }

    void conclude(const Unbuilt& unbuilt, ProgramEntry entry, const JobResult& result) {
        building_.erase(entry.candidate.key);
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
            postponed_.push_back(unbuilt);
            progress_.advance(-1);
        } else {
            save(unbuilt, entry);
        }
    }

    void save(const Unbuilt& unbuilt, const ProgramEntry& entry) {
        save_program(session_.record(), unbuilt.submission->id, *unbuilt.task, entry);
    }

    Session& session_;
    Progress progress_;
    std::vector<Unbuilt> postponed_;
    std::vector<Unbuilt> round_;
    std::size_t taken_ = 0;
    std::set<std::string> building_;
    int errors_ = 0;
};

}  // namespace

int build_programs(Session& session) {
    std::vector<Unbuilt> wanted;
    for (const Submission& submission : session.submissions()) {
        for (const Task& task : session.config().tasks) {
            if (!task.has_program()) {
                continue;
            }
            const Candidate candidate = load_program(session.record(), submission.id, task).value().candidate;
            if (!is_settled(candidate)) {
                wanted.push_back({&submission, &task});
            }
        }
    }
    return Builds(session, std::move(wanted)).run();
}

}  // namespace arbiter
