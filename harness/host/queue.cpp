#include "harness/host/queue.hpp"

#include <ranges>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/work.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/release.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"
#include "harness/run/folders.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t most_crashes = 3;
// So that after an edit, the whole class does not stand in the way of a new attempt.
constexpr std::size_t most_running_with_regrades = 16;
constexpr int attempts_between_tidying = 100;

const std::string failure_note = "The grader failed, which is not the program's fault.";
const std::string id_prefix = "attempt-";

std::string record_id(std::int64_t attempt) {
    return id_prefix + std::to_string(attempt);
}

std::int64_t attempt_in(const std::string& id) {
    return std::stoll(id.substr(id_prefix.size()));
}

// The games of the tournament's practice are its warm-up.
std::string why_parked(const StudentResult& student, const Task* task) {
    std::string why = "it has no game to play";
    for (const SuiteResult& suite : student.suites) {
        if (task != nullptr && suite.task->name == task->name && suite.suite->kind->judges_only_faults()) {
            if (suite.tally.count(Verdict::pass) > 0) {
                return "";
            }
            why = suite.first_failure ? "every game of its warm-up failed: " + suite.first_failure->message
                                      : std::string(status_label(suite.mark.status));
        }
    }
    return task == nullptr ? "" : why;
}

}  // namespace

Queue::Queue(Session& session, const Gradebook& gradebook, Ledger& ledger, const Course& course,
             const Setting& setting, bool retries)
    : session_(session),
      gradebook_(gradebook),
      ledger_(ledger),
      course_(course),
      setting_(setting),
      retries_(retries),
      crashes_(load_running(ledger.database())) {
    prune_copies(own_folder(session.options(), sources_folder), {});
}

std::string Queue::rules_for(std::int64_t attempt) const {
    return arbiter::rules_for(course_.attempts.at(attempt), course_, setting_);
}

bool Queue::is_current(std::int64_t attempt) const {
    const std::optional<Grade> grade = load_grade(ledger_.database(), attempt);
    return grade && grade->setting == rules_for(attempt) && !(grade->has_failed && retries_);
}

void Queue::recount(bool everyone) {
    for (auto next = course_.attempts.upper_bound(last_seen_); next != course_.attempts.end(); ++next) {
        last_seen_ = next->first;
        if (!load_grade(ledger_.database(), last_seen_)) {
            fresh_[next->second.members.front()].insert(last_seen_);
        }
        for (const std::string& member : everyone ? std::vector<std::string>() : next->second.members) {
            count_for(member);
        }
    }
    for (auto person = course_.people.begin(); everyone && person != course_.people.end(); ++person) {
        count_for(person->first);
    }
    for (const auto& [attempt, crashes] : crashes_) {
        make_ready(attempt);
    }
}

void Queue::count_for(const std::string& key) {
    const Attempt* attempt = course_.people.at(key).has_left ? nullptr : which_counts(course_, key).attempt;
    const std::int64_t before = counted_.contains(key) ? counted_.at(key) : 0;
    if (before == (attempt == nullptr ? 0 : attempt->number)) {
        // Staff may have picked another program in it.
        if (before != 0 && !is_current(before)) {
            ready_.erase(before);
            make_ready(before);
        }
        return;
    }
    has_news_ = true;
    ++untidied_;
    if (attempt == nullptr) {
        counted_.erase(key);
        return;
    }
    counted_[key] = attempt->number;
    if (setting_.has_ladder || !is_current(attempt->number)) {
        make_ready(attempt->number);
    }
}

void Queue::make_ready(std::int64_t attempt) {
    const auto own = fresh_.find(course_.attempts.at(attempt).members.front());
    if (!ready_.contains(attempt) && !running_.contains(attempt) &&
        (own == fresh_.end() || !own->second.contains(attempt))) {
        again_.insert(attempt);
    }
}

// A team has one attempt graded at a time, and the team that has handed in least comes first. One that may
// have crashed a worker runs beside no other such one.
std::optional<std::int64_t> Queue::choose_next() {
    std::set<std::string> busy;
    bool has_suspect = false;
    for (const auto& [attempt, rules] : running_) {
        busy.insert(course_.attempts.at(attempt).members.front());
        has_suspect = has_suspect || crashes_.contains(attempt);
    }
    const auto may_begin = [&](std::int64_t attempt) { return !has_suspect || !crashes_.contains(attempt); };
    std::optional<std::pair<std::size_t, std::int64_t>> best;
    for (const auto& [key, own] : fresh_) {
        if (const std::pair rank(course_.attempts_of(key).size() - own.size(), *own.begin());
            !busy.contains(key) && may_begin(rank.second)) {
            best = std::min(best.value_or(rank), rank);
        }
    }
    if (best) {
        const auto own = fresh_.find(course_.attempts.at(best->second).members.front());
        if (own->second.erase(best->second); own->second.empty()) {
            fresh_.erase(own);
        }
        return best->second;
    }
    const auto next = std::ranges::find_if(again_, may_begin);
    return next != again_.end() && running_.size() < most_running_with_regrades
               ? std::optional(again_.extract(next).value())
               : std::nullopt;
}

// One call opens one attempt at most, so that results and requests are seen to in between.
std::unique_ptr<Plan> Queue::next_plan(Progress& progress) {
    for (bool has_begun = false;; has_begun = true) {
        std::unique_ptr<Plan> plan = builds_.next_plan(progress);
        pass_on_built();
        if (plan = plan ? std::move(plan) : suites_.next_plan(); plan || has_begun) {
            return plan;
        }
        const std::optional<std::int64_t> attempt = choose_next();
        if (!attempt) {
            return nullptr;
        }
        begin(*attempt);
    }
}

void Queue::begin(std::int64_t attempt) {
    has_news_ = true;
    running_[attempt] = rules_for(attempt);
    if (crashes_.contains(attempt) && crashes_.at(attempt) >= most_crashes) {
        fail(attempt, "the worker ended each time");
        return;
    }
    if (!is_current(attempt)) {
        save_running(ledger_.database(), attempt);
    }
    try {
        const Config& config = session_.config();
        const Work work{.id = record_id(attempt),
                        .parts = {folder_of(course_.attempts.at(attempt))},
                        .picks = picks_for(course_, course_.attempts.at(attempt))};
        const Submission submission =
            copy_work(*ledger_.tree(), {work},
                      {own_folder(session_.options(), sources_folder), config.languages, globs_of(config)})
                .at(0);
        session_.record().transaction([&] { session_.add(submission); });
        for (const TaskBrief& task : setting_.tasks) {
            work_[attempt][task.name] = digest_of_files(submission, task.files);
        }
        builds_.add(submission);
        building_.insert(attempt);
    } catch (const InputError& error) {
        fail(attempt, error.what());
    }
}

void Queue::pass_on_built() {
    for (const std::int64_t attempt : std::set(building_)) {
        if (builds_.is_building(record_id(attempt))) {
            continue;
        }
        building_.erase(attempt);
        has_news_ = true;
        fs::remove_all(own_folder(session_.options(), sources_folder) / record_id(attempt));
        if (is_current(attempt)) {
            conclude(attempt);
        } else {
            session_.record().transaction([&] { suites_.add(record_id(attempt)); });
        }
    }
}

bool Queue::post_grades() {
    for (const std::string& id : suites_.take_ready()) {
        try {
            post_grade(attempt_in(id));
        } catch (const InputError& error) {
            fail(attempt_in(id), error.what());
        }
    }
    return std::exchange(has_news_, false);
}

void Queue::post_grade(std::int64_t attempt) {
    const StudentResult student = visible_part(gradebook_, gradebook_.student(record_id(attempt)));
    for (const SuiteResult& suite : student.suites) {
        if (suite.mark.status == Status::judge_error) {
            fail(attempt, suite.mark.message);
            return;
        }
    }
    // A list shows what the programs have earned, without waiting for the marks.
    StudentResult automatic = student;
    std::erase_if(automatic.suites, [](const SuiteResult& suite) { return !suite.task->has_program(); });
    automatic.mark = total_of(mapped(automatic.suites, &SuiteResult::mark));
    Grade grade{.setting = running_.at(attempt),
                .score = automatic.mark.score,
                .max_score = automatic.mark.max_score,
                .note = headline(automatic),
                .needs_a_look = !automatic.mark.score && automatic.mark.status != Status::pending,
                .parked = why_parked(student, ladder_task(session_.config())),
                .work = work_[attempt]};
    for (const auto& [task, program] : student.programs) {
        if (program.candidate.status == ProgramStatus::missing) {
            grade.lacked.insert(task);
        } else if (program.candidate.status == ProgramStatus::needs_review &&
                   !program.candidate.rivals.empty()) {
            grade.rivals[task] = program.candidate.rivals;
        }
    }
    const Attempt& own = course_.attempts.at(attempt);
    const Feedback feedback{
        result_json(student),
        feedback_body(gradebook_, student, own.team.empty() ? course_.people.at(own.sender).id : own.team)};
    ledger_.database().transaction([&] { save_grade(ledger_.database(), attempt, grade, feedback); });
    conclude(attempt);
}

// The cause is about our machine, so it is for staff alone.
void Queue::fail(std::int64_t attempt, const std::string& cause) {
    say(fmt::format("Attempt {} could not be graded: {}", attempt, cause));
    const Grade grade{.setting = running_.at(attempt),
                      .note = failure_note,
                      .needs_a_look = true,
                      .has_failed = true,
                      .parked = "it is not graded"};
    ledger_.database().transaction(
        [&] { save_grade(ledger_.database(), attempt, grade, {printable(cause)}); });
    remove_submission(session_.record(), record_id(attempt));
    conclude(attempt);
}

void Queue::conclude(std::int64_t attempt) {
    crashes_.erase(attempt);
    work_.erase(attempt);
    (running_.extract(attempt).mapped() == rules_for(attempt) ? ready_ : again_).insert(attempt);
    has_news_ = true;
    ++untidied_;
}

std::optional<Program> Queue::program_of(std::int64_t attempt, const Task& task) const {
    const auto entry = load_program(session_.record(), record_id(attempt), task);
    return entry && entry->runnable() ? std::optional(entry->candidate.program) : std::nullopt;
}

// The games of an attempt that counts stay, so that an edit of the points plays nothing again.
void Queue::tidy_if_due(const std::function<std::set<std::int64_t>()>& used) {
    if (!builds_.is_idle() || has_news_ || untidied_ < (is_idle() ? 1 : attempts_between_tidying) ||
        wall_clock() < next_tidying_) {
        return;
    }
    next_tidying_ = wall_clock() + std::chrono::seconds(1);
    std::set<std::int64_t> built = used();
    std::ranges::copy(std::views::keys(running_), std::inserter(built, built.end()));
    built.insert(again_.begin(), again_.end());
    std::set<std::int64_t> counts;
    for (const auto& [key, attempt] : counted_) {
        counts.insert(attempt);
    }
    // What is only in use for now is looked at again.
    untidied_ = std::ranges::includes(setting_.has_ladder ? counts : std::set<std::int64_t>(), built) ? 0 : 1;
    if (setting_.has_ladder) {
        built.insert(counts.begin(), counts.end());
    }
    std::erase_if(ready_, [&](std::int64_t attempt) { return !built.contains(attempt); });
    std::set<std::string> keys;
    Database& record = session_.record();
    record.transaction([&] {
        for (const std::string& id : submission_ids(record)) {
            if (built.contains(attempt_in(id))) {
                keys.merge(build_keys(record, id));
            } else if (!counts.contains(attempt_in(id))) {
                remove_submission(record, id);
            }
        }
        drop_unused_trials(record);
    });
    session_.builder().keep_only(keys);
}

}  // namespace arbiter
