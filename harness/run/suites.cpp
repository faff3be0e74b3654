#include <algorithm>
#include <set>

#include "common/text.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/report/summaries.hpp"
#include "harness/run/steps.hpp"
#include "harness/suites/suite_kind.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// Of the "student" who stands for the reference players. It comes first, as all may wait for it.
const std::string references_id;

struct OpenTrial {
    const Task* task;
    const Suite* suite;
    std::int64_t id;
    std::string reference;  // the player, if it is no student's
};

struct Student {
    std::string id;
    std::vector<OpenTrial> trials;  // those that it plays, with proofs last, since they use the others' games
    std::set<std::int64_t> awaited;  // also those that an identical program plays for it
};

// Calls `visit` on each suite that one of the session's programs has to play.
void for_each_suite(Session& session, const auto& visit) {
    for (const Submission& submission : session.submissions()) {
        for (const Task& task : session.config().tasks) {
            const auto program =
                task.has_program() ? load_program(session.record(), submission.id, task) : std::nullopt;
            for (const Suite& suite : task.suites) {
                if (program && program->runnable() && !suite.starts.empty()) {
                    visit(submission.id, task, suite, program->key,
                          load_suite_key(session.record(), task, suite));
                }
            }
        }
    }
}

// And on each that a reference player has to: for a suite's zero, or because the options ask.
void for_each_reference(Session& session, const auto& visit) {
    for (const Task& task : session.config().tasks) {
        for (const Suite& suite : task.suites) {
            const std::string suite_key = load_suite_key(session.record(), task, suite);
            if (!suite.zero_player.empty()) {
                visit(suite.zero_player, task, suite, suite.zero_key, suite_key);
            }
            for (const std::string& name : session.options().references) {
                if (task.as<GameTask>() != nullptr && !suite.starts.empty()) {
                    visit(name, task, suite, reference_id(name), suite_key);
                }
            }
        }
    }
}

// Identical programs share a trial, and so do suites that differ only in name or points.
std::map<std::string, Student> open_trials(Session& session) {
    Database& record = session.record();
    if (session.options().force) {
        const auto drop = [&](auto&, auto&, auto&, const std::string& program_key,
                              const std::string& suite_key) { drop_trial(record, program_key, suite_key); };
        for_each_suite(session, drop);
    }
    std::map<std::string, Student> students;
    for (const Submission& submission : session.submissions()) {
        students[submission.id].id = submission.id;
    }
    std::set<std::int64_t> seen;
    for_each_reference(session, [&](const std::string& name, const Task& task, const Suite& suite,
                                    const std::string& key, const std::string& suite_key) {
        if (const Trial trial = open_trial(record, key, suite_key);
            !trial.finished && seen.insert(trial.id).second) {
            students[references_id].trials.push_back({&task, &suite, trial.id, name});
        }
    });
    std::int64_t kept = 0;
    for_each_suite(session, [&](const std::string& id, const Task& task, const Suite& suite,
                                const std::string& program_key, const std::string& suite_key) {
        const Trial trial = open_trial(record, program_key, suite_key);
        kept += trial.finished ? 1 : 0;
        if (!trial.finished) {
            students[id].awaited.insert(trial.id);
        }
        if (const auto zero = find_trial(record, suite.zero_key, suite_key); zero && !zero->finished) {
            students[id].awaited.insert(zero->id);
        }
        if (!trial.finished && seen.insert(trial.id).second) {
            students[id].trials.push_back({&task, &suite, trial.id});
        }
    });
    for (auto& [id, student] : students) {
        std::ranges::stable_partition(
            student.trials, [](const OpenTrial& trial) { return !trial.suite->kind->tries_every_reply(); });
    }
    if (kept > 0) {
        say("Keeping " + count_of(kept, "suite result") + " from earlier runs");
    }
    return students;
}

std::int64_t games_of(const Student& student) {
    std::int64_t games = 0;
    for (const OpenTrial& trial : student.trials) {
        games += game_count(*trial.suite);
    }
    return games;
}

// One student's trials as one plan, so that the referees are shared among students.
class StudentPlan final : public Plan {
public:
    StudentPlan(Session& session, const Student& student, std::function<void(std::int64_t)> concluded)
        : session_(session), student_(student), concluded_(std::move(concluded)), size_(games_of(student)) {
        while (live_.empty() && open_next()) {
        }
    }

    // A trial is opened early only to use a referee that would be idle.
    std::optional<PlannedJob> next() override {
        for (auto live = live_.begin(); live != live_.end(); ++live) {
            if (std::optional<PlannedJob> planned = live->second->next()) {
                planned->id = planned->id * std::ssize(student_.trials) + live->first;
                return planned;
            }
            while (std::next(live) == live_.end() && !is_proof_waiting() && open_next()) {
            }
        }
        return std::nullopt;
    }

    void take(std::int64_t id, const JobResult& result) override {
        if (const auto live = live_.find(id % std::ssize(student_.trials)); live != live_.end()) {
            live->second->take(id / std::ssize(student_.trials), result);
            close_if_done(live->first);
        }
        while (live_.empty() && open_next()) {
        }
    }

    bool done() const override { return live_.empty(); }
    std::int64_t size() const override { return size_; }
    std::string name() const override { return student_.id; }

    std::int64_t settled() const override {
        std::int64_t settled = closed_games_;
        for (const auto& [index, plan] : live_) {
            settled += plan->settled();
        }
        return settled;
    }

private:
    bool is_proof(std::int64_t index) const {
        return student_.trials[index].suite->kind->tries_every_reply();
    }

    bool is_proof_waiting() const {
        return opened_ < std::ssize(student_.trials) && is_proof(opened_) && !is_proof(live_.begin()->first);
    }

    std::unique_ptr<TrialPlan> plan_for(const OpenTrial& trial) const {
        const Task& task = *trial.task;
        const std::uint64_t seed = session_.config().seed;
        if (!trial.reference.empty()) {
            return plan_trial(task, *trial.suite, task.as<GameTask>()->reference(trial.reference), seed,
                              [](const std::string&, Seat) { return std::optional<std::string>(); });
        }
        Database& record = session_.record();
        const ProgramEntry program = load_program(record, student_.id, task).value();
        return plan_trial(
            task, *trial.suite, program.candidate.program, seed,
            [candidate = program.candidate, &task, &trial](const std::string& start, Seat seat) {
                const auto why = why_unable(candidate.interface, task, trial.suite->lead_ins,
                                            trial.suite->kind->question());
                return why ? why : why_unsupported(candidate, task, start, seat);
            },
            [&record, key = program.key, &trial] {
                return other_games(record, key, *trial.task, *trial.suite);
            });
    }

    bool open_next() {
        if (opened_ == std::ssize(student_.trials)) {
            return false;
        }
        Database& record = session_.record();
        const OpenTrial& trial = student_.trials[opened_];
        live_[opened_] = recorded(plan_for(trial), record, trial.id);
        close_if_done(opened_++);
        return true;
    }

    void close_if_done(std::int64_t index) {
        if (live_.at(index)->done()) {
            closed_games_ += live_.at(index)->size();
            live_.erase(index);
            concluded_(student_.trials[index].id);
        }
    }

    Session& session_;
    const Student& student_;
    std::function<void(std::int64_t)> concluded_;
    std::int64_t size_;
    std::map<std::int64_t, std::unique_ptr<Plan>> live_;  // by index among the student's trials
    std::int64_t opened_ = 0;
    std::int64_t closed_games_ = 0;
};

// Writes feedback while the run goes on, in a small share of the harness's time.
class FeedbackWriter {
public:
    explicit FeedbackWriter(const RunOptions& options) : options_(options) {}

    void add(const std::string& id) { ready_.push_back(id); }

    void write_if_due() {
        constexpr std::size_t most_at_once = 20;
        const Duration began = wall_clock();
        if (!options_.writes_feedback || ready_.empty() || began < due_) {
            return;
        }
        const auto rest = ready_.end() - static_cast<std::ptrdiff_t>(std::min(ready_.size(), most_at_once));
        const Gradebook gradebook(options_.out);
        Summaries(gradebook).refresh_files({rest, ready_.end()});
        ready_.erase(rest, ready_.end());
        due_ = wall_clock() + 4 * (wall_clock() - began);
    }

private:
    const RunOptions& options_;
    std::vector<std::string> ready_;
    Duration due_{};
};

}  // namespace

int play_suites(Session& session) {
    std::map<std::string, Student> students;
    session.record().transaction([&] { students = open_trials(session); });
    FeedbackWriter feedback(session.options());
    std::multimap<std::int64_t, Student*> waiting;  // by trial
    std::int64_t games = 0;
    for (auto& [id, student] : students) {
        games += games_of(student);
        for (const std::int64_t trial : student.awaited) {
            waiting.emplace(trial, &student);
        }
        if (student.awaited.empty() && id != references_id) {
            refute_by_suites(session, id);
            feedback.add(id);
        }
    }
    int errors = 0;
    const auto concluded = [&](std::int64_t trial) {
        errors += load_trial(session.record(), trial).finished ? 0 : 1;
        for (auto [one, end] = waiting.equal_range(trial); one != end; ++one) {
            Student& student = *one->second;
            refute_by_suites(session, student.id);
            student.awaited.erase(trial);
            if (student.awaited.empty()) {
                feedback.add(student.id);
            }
        }
    };

    Progress progress("Playing", games, "game");
    auto next = students.begin();
    const PlanSource source = [&]() -> std::unique_ptr<Plan> {
        return next == students.end() ? nullptr
                                      : std::make_unique<StudentPlan>(session, (next++)->second, concluded);
    };
    run_plans(source, session.executor(), progress, [&] { feedback.write_if_due(); });
    refute_by_tournaments(session);
    return errors;
}

}  // namespace arbiter
