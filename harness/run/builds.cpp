#include <set>

#include "harness/executor/scheduler.hpp"
#include "harness/run/steps.hpp"

namespace arbiter {
namespace {

struct Unbuilt {
    const Submission* submission;
    const Task* task;
};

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
            if (entry.candidate.status != ProgramStatus::ready || !entry.candidate.needs_build) {
                save(unbuilt, entry);
                progress_.advance(1);
            } else if (!building_.insert(entry.candidate.key).second) {
                postponed_.push_back(unbuilt);  // its twin's result will be in the cache by the next round
            } else {
                BuildJob job =
                    session_.builder().begin_build(entry.candidate, *unbuilt.submission, *unbuilt.task);
                return std::make_unique<OneJobPlan>(
                    std::move(job),
                    [this, unbuilt, entry](const JobResult& result) { conclude(unbuilt, entry, result); });
            }
        }
        return nullptr;
    }

    void conclude(const Unbuilt& unbuilt, ProgramEntry entry, const JobResult& result) {
        building_.erase(entry.candidate.key);
        if (result.error.empty()) {
            session_.builder().finish_build(entry.candidate, result.build.value());
        } else {
            entry.error = result.error;
            ++errors_;
        }
        save(unbuilt, entry);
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
            if (candidate.status == ProgramStatus::ready && candidate.needs_build) {
                wanted.push_back({&submission, &task});
            }
        }
    }
    return Builds(session, std::move(wanted)).run();
}

}  // namespace arbiter
