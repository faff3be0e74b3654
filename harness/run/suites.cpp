#include "harness/run/suites.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/prepare/players.hpp"
#include "harness/report/summaries.hpp"
#include "harness/run/steps.hpp"
#include "harness/suites/suite_kind.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

using OpenTrial = Suites::OpenTrial;
using Student = Suites::Student;

// Calls `visit` on each suite that one of the submission's programs has to play.
void for_each_suite(Session& session, const std::string& id, const auto& visit) {
    for (const Task& task : session.config().tasks) {
        const auto program = task.has_program() ? load_program(session.record(), id, task) : std::nullopt;
        for (const Suite& suite : task.suites) {
            if (program && program->runnable() && !suite.starts.empty()) {
                visit(task, suite, program->key);
            }
        }
    }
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
    StudentPlan(Session& session, Student student, std::function<void(std::int64_t)> concluded)
        : session_(session),
          student_(std::move(student)),
          concluded_(std::move(concluded)),
          size_(games_of(student_)) {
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
        const Suite& suite = *trial.suite;
        auto why = why_unable(program.candidate.interface, task, suite.lead_ins, suite.kind->question());
        why = why ? why : why_built_for_other_rules(program.candidate.interface, task, suite);
        const auto under = suite.rules ? std::make_shared<Task>(task_under(task, suite)) : nullptr;
        return plan_trial(
            task, suite, program.candidate.program, seed,
            [candidate = program.candidate, &task, under, why](const std::string& start, Seat seat) {
                return why ? why : why_unsupported(candidate, under ? *under : task, start, seat);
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
    Student student_;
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

    void add(const std::vector<std::string>& ids) { ready_.insert(ready_.end(), ids.begin(), ids.end()); }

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

bool Suites::need(Student& student, OpenTrial trial, const std::string& program_key) {
    Database& record = session_.record();
    const Trial found = open_trial(record, program_key, load_suite_key(record, *trial.task, *trial.suite));
    if (found.finished) {
        return false;
    }
    const auto [waiters, is_first] = in_play_.try_emplace(trial.id = found.id);
    if (is_first) {
        student.trials.push_back(trial);
    }
    if (!student.id.empty() && waiters->second.insert(student.id).second) {
        ++awaited_[student.id];
    }
    return true;
}

void Suites::queue(Student student) {
    std::ranges::stable_partition(
        student.trials, [](const OpenTrial& trial) { return !trial.suite->kind->tries_every_reply(); });
    games_ += games_of(student);
    if (!student.trials.empty()) {
        waiting_.push_back(std::move(student));
    }
}

// For a suite's zero, which all may wait for, or because the options ask.
void Suites::add_references() {
    Student nobody;
    for (const Task& task : session_.config().tasks) {
        for (const Suite& suite : task.suites) {
            if (!suite.zero_player.empty()) {
                need(nobody, {&task, &suite, 0, suite.zero_player}, suite.zero_key);
            }
            for (const auto& [of_task, name] : session_.options().references) {
                if (of_task == task.name && !suite.starts.empty()) {
                    need(nobody, {&task, &suite, 0, name}, reference_id(name));
                }
            }
        }
    }
    queue(std::move(nobody));
}

void Suites::add(const std::string& id) {
    Student student{id};
    for_each_suite(session_, id, [&](const Task& task, const Suite& suite, const std::string& program_key) {
        kept_ += need(student, {&task, &suite}, program_key) ? 0 : 1;
        if (!suite.zero_player.empty()) {
            need(student, {&task, &suite, 0, suite.zero_player}, suite.zero_key);
        }
    });
    if (!awaited_.contains(id)) {
        ready_.push_back(id);
    }
    queue(std::move(student));
}

std::unique_ptr<Plan> Suites::next_plan() {
    if (waiting_.empty()) {
        return nullptr;
    }
    Student student = std::move(waiting_.front());
    waiting_.pop_front();
    return std::make_unique<StudentPlan>(session_, std::move(student),
                                         [this](std::int64_t trial) { conclude(trial); });
}

void Suites::conclude(std::int64_t trial) {
    errors_ += load_trial(session_.record(), trial).finished ? 0 : 1;
    const std::set<std::string> waiters = std::move(in_play_.extract(trial).mapped());
    for (const std::string& id : waiters) {
        if (--awaited_.at(id) > 0) {
            refute_by_suites(session_, id);
        } else {
            awaited_.erase(id);
            ready_.push_back(id);
        }
    }
}

std::vector<std::string> Suites::take_ready() {
    for (const std::string& id : ready_) {
        refute_by_suites(session_, id);
    }
    return std::exchange(ready_, {});
}

int play_suites(Session& session) {
    Database& record = session.record();
    Suites suites(session);
    record.transaction([&] {
        for (const Submission& submission :
             session.options().force ? session.submissions() : std::vector<Submission>()) {
            for_each_suite(session, submission.id,
                           [&](const Task& task, const Suite& suite, const std::string& key) {
                               drop_trial(record, key, load_suite_key(record, task, suite));
                           });
        }
        suites.add_references();
        for (const Submission& submission : session.submissions()) {
            suites.add(submission.id);
        }
    });
    if (suites.kept() > 0) {
        say("Keeping " + count_of(suites.kept(), "suite result") + " from earlier runs");
    }
    FeedbackWriter feedback(session.options());
    Progress progress("Playing", suites.games(), "game");
    run_plans([&] { return suites.next_plan(); }, session.executor(), progress,
              [&] {
                  feedback.add(suites.take_ready());
                  feedback.write_if_due();
              });
    suites.take_ready();
    refute_by_tournaments(session);
    return suites.errors();
}

}  // namespace arbiter
