#include "harness/serve/queue.hpp"

#include "common/serialize.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/release.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"
#include "harness/run/steps.hpp"

namespace arbiter {
namespace {

constexpr int most_tries = 3;
constexpr int first_attempt_urgency = 2;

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
    return why;
}

Grade grade_attempt(const ServeOptions& options, const Setting& setting, const fs::path& folder) {
    Session session(setting.config, {.submissions = folder / "class",
                                     .out = folder / "run",
                                     .seed = options.seed,
                                     .sandbox = options.sandbox,
                                     .executor = {.jobs = 1},
                                     .students = {.layout = Layout::plain},
                                     .is_staffs = false});
    int judge_errors = build_programs(session);
    judge_errors += play_suites(session);
    session.finish();

    const Gradebook gradebook(folder / "run");
    const StudentResult student = visible_part(gradebook, gradebook.student(gradebook.ids().at(0)));
    replace_file(folder / "result.json", result_json(student));
    replace_file(folder / "feedback.html", feedback_files(gradebook, student).html);
    return {
        .digest = judge_errors > 0 ? "" : setting.digest,
        .score = student.mark.max_score > 0 && student.mark.score
                     ? format_score(student.mark) + " of " + format_decimal(student.mark.max_score, 2)
                     : "",
        .note = judge_errors > 0 ? "The grader failed, which is not the program's fault." : headline(student),
        .needs_a_look = !student.mark.score && student.mark.status != Status::pending,
        .parked = why_parked(student, setting.ladder_task())};
}

}  // namespace

void Queue::refill() {
    for (const auto& [number, attempt] : ledger_.attempts()) {
        if (!attempt.grade) {
            add(attempt);
        } else if (!attempt.grade->digest.empty() && !fs::exists(ledger_.folder_of(number) / "run")) {
            // A backup leaves that folder out, since it holds the staff's programs.
            Upload restored = attempt;
            restored.grade->digest = "restored";
            ledger_.save(restored);
        }
    }
    for (const auto& [id, person] : ledger_.setting().people) {
        if (const Upload* attempt = ledger_.counted(id)) {
            add(*attempt);
        }
    }
}

void Queue::add(const Upload& attempt) {
    if ((!attempt.grade || attempt.grade->digest != ledger_.setting().digest) &&
        !running_.contains(attempt.number)) {
        waiting_.insert(attempt.number);
        has_changed_ = true;
    }
}

// A team has one attempt graded at a time. Its first ever comes before anyone's later one, and even
// interrupts it. Then come new attempts, the team with the fewest so far first, and then those that are
// graded again.
void Queue::advance(const std::function<void(const Upload&)>& graded) {
    while (has_changed_ && !waiting_.empty()) {
        std::set<std::string> seen;
        std::optional<std::tuple<bool, std::ptrdiff_t, std::int64_t>> best;
        for (const std::int64_t number : waiting_) {
            const Upload& attempt = *ledger_.find(number);
            if (!seen.insert(attempt.student).second) {
                continue;
            }
            const std::vector<const Upload*> team = ledger_.attempts_of(attempt.student);
            const std::tuple rank(
                attempt.grade.has_value(),
                std::ranges::count_if(team, [](const Upload* own) { return own->grade.has_value(); }),
                number);
            if (std::ranges::none_of(team,
                                     [this](const Upload* own) { return running_.contains(own->number); })) {
                best = std::min(best.value_or(rank), rank);
            }
            if (best && std::get<1>(*best) == 0) {
                break;
            }
        }
        const int urgency = best && std::get<1>(*best) == 0 ? first_attempt_urgency : 1;
        if (has_changed_ = best && forks_.make_room(urgency); has_changed_) {
            start(*ledger_.find(std::get<2>(*best)), urgency, graded);
        }
    }
}

void Queue::start(const Upload& attempt, int urgency, const std::function<void(const Upload&)>& graded) {
    const std::int64_t number = attempt.number;
    const auto put_back = [this, number] {
        running_.erase(number);
        waiting_.insert(number);
        has_changed_ = true;
    };
    const auto done = [this, number, put_back, graded](bool worked, const std::string& bytes) {
        put_back();
        if (!worked) {
            say(fmt::format("Attempt {} could not be graded: {}", number, bytes));
        }
        if (worked || ++failures_[number] >= most_tries) {
            Upload result = *ledger_.find(number);
            result.grade = worked ? from_msgpack<Grade>(bytes)
                                  : Grade{.note = "The grader failed, which is not the program's fault.",
                                          .needs_a_look = true,
                                          .parked = "it is not graded"};
            ledger_.save(result);
            waiting_.erase(number);
            failures_.erase(number);
            graded(result);
        }
    };
    waiting_.erase(number);
    running_.insert(number);
    forks_.start({[this, number] {
                      return to_msgpack(
                          grade_attempt(options_, ledger_.setting(), ledger_.folder_of(number)));
                  },
                  done, urgency, put_back});
}

std::string_view Queue::state_of(const Upload& attempt) const {
    return running_.contains(attempt.number)   ? "running"
           : waiting_.contains(attempt.number) ? "queued"
                                               : "done";
}

}  // namespace arbiter
