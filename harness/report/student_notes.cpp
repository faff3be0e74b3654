#include "harness/report/student_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/grading/causes.hpp"
#include "harness/report/text_format.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

std::string labelled_message(std::string_view name, const std::string& message) {
    return fmt::format("{}: {}", name, main_line(message));
}

}  // namespace

std::string headline(const StudentResult& student) {
    if (student.mark.status != Status::graded) {
        return labelled_message(name_of(student.mark.status), student.mark.message);
    }
    for (const SuiteResult& suite : student.suites) {
        if (suite.mark.status != Status::graded) {
            return labelled_message(name_of(suite.mark.status), suite.mark.message);
        }
        if (suite.first_failure) {
            const std::string& message = suite.first_failure->message;
            return labelled_message(name_of(suite.first_failure->verdict),
                                    message.substr(0, message.find('\n')));
        }
    }
    return "";
}

std::vector<std::string> adjustments_of(const StudentResult& student) {
    std::vector<std::string> words = describe_adjustments(student.standing);
    if (student.mark.score != student.automatic.score) {
        words.insert(words.begin(), student.automatic.score
                                        ? "automatic score " + format_score(student.automatic)
                                        : "no automatic score");
    }
    return words;
}

std::string notes_on(const StudentResult& student, const RunInfo& run) {
    std::vector<std::string> notes;
    if (const std::vector<std::string> words = adjustments_of(student); !words.empty()) {
        notes.push_back("[" + on_one_line(join(words, "; ")) + "]");
    }
    const auto slow = [&](const SuiteResult& suite) {
        return passed_with_more_time(student, suite) != nullptr;
    };
    if (std::ranges::any_of(student.suites, slow)) {
        notes.push_back(fmt::format("[{}]", correct_but_slow));
    }
    if (std::string line = headline(student); !line.empty()) {
        notes.push_back(std::move(line));
    }
    std::int64_t close = 0;
    std::int64_t replays = 0;
    std::int64_t short_of_cpu = 0;
    for (const SuiteResult& suite : student.suites) {
        if (suite.summary.proof && suite.mark.status == Status::graded) {
            notes.push_back(
                on_one_line(fmt::format("[{}: {}]", suite.suite->name, statement_of(*suite.summary.proof))));
            for (const std::string& remark : remarks_of(*suite.summary.proof)) {
                notes.push_back("[" + on_one_line(remark) + "]");
            }
        }
        close += suite.tally.close;
        replays += suite.tally.replays;
        // It matters only where it may have cost points.
        short_of_cpu += suite.tally.count(Verdict::outplayed) > 0 ? suite.tally.short_of_cpu : 0;
    }
    if (close > 0) {
        notes.push_back("[" + count_of(close, "game") + " close to the time limit]");
    }
    if (std::ranges::any_of(student.suites,
                            [](const SuiteResult& suite) { return suite.summary.own_process; })) {
        notes.emplace_back("[needed a process a game]");
    }
    if (short_of_cpu > 0) {
        notes.push_back("[" + count_of(short_of_cpu, "game") + " with much less CPU than wall time]");
    }
    if (replays > 0) {
        notes.push_back("[" + count_of(replays, "warning") + "]");
    }
    const auto other = std::ranges::find_if(
        student.programs, [&](const auto& entry) { return entry.second.sandbox != run.sandbox; });
    if (other != student.programs.end()) {
        notes.push_back("[sandbox: " + on_one_line(other->second.sandbox) + "]");
    }
    for (const std::string& flag : staff_flags(student.standing)) {
        notes.push_back("[" + flag + "]");
    }
    return join(notes, " ");
}

std::vector<std::string> remarks_on(const StudentResult& student, const SuiteResult& suite) {
    std::vector<std::string> remarks;
    if (suite.summary.proof) {
        remarks.push_back(statement_of(*suite.summary.proof));
        std::ranges::move(remarks_of(*suite.summary.proof), std::back_inserter(remarks));
    }
    if (suite.summary.own_process) {
        remarks.emplace_back(
            "The program needed a process a game: it plays by chance, or remembers something of earlier "
            "games.");
    }
    if (const SuiteResult* looser = passed_with_more_time(student, suite)) {
        remarks.push_back(fmt::format("The program is {}: the same games pass in {}, which allows more time.",
                                      correct_but_slow, looser->suite->name));
    }
    if (const auto mark = student.standing.marks.find(suite.task->name);
        mark != student.standing.marks.end() && !mark->second.comment.empty()) {
        remarks.push_back("Comment from staff: " + mark->second.comment);
    }
    return remarks;
}

std::vector<std::string> describe_adjustments(const CourseStanding& standing) {
    std::vector<std::string> phrases;
    if (standing.penalty > 0) {
        phrases.push_back(fmt::format("{} late: a penalty of {} point{}{}",
                                      count_of(standing.days_late, "day"),
                                      format_decimal(standing.penalty, 2), standing.penalty == 1 ? "" : "s",
                                      standing.late_reason.empty() ? "" : " (" + standing.late_reason + ")"));
    } else if (standing.late) {
        phrases.emplace_back("late, with no penalty");
    }
    if (!standing.extension.empty()) {
        phrases.push_back("an extension " + standing.extension);
    }
    if (standing.override_score) {
        phrases.push_back("score set to " + format_decimal(*standing.override_score, 2) + " by staff");
    }
    if (!standing.reason.empty()) {
        phrases.push_back("reason: " + standing.reason);
    }
    return phrases;
}

std::string reasons_in(const CourseStanding& standing) {
    const bool has_both = !standing.reason.empty() && !standing.late_reason.empty();
    return standing.reason + (has_both ? "; " : "") + standing.late_reason;
}

std::vector<std::string> staff_flags(const CourseStanding& standing) {
    std::vector<std::string> flags;
    if (standing.off_roster) {
        flags.emplace_back("not on the roster");
    }
    if (!standing.twins.empty()) {
        flags.push_back(
            "same source as " + standing.twins.front() +
            (standing.twin_count > 1 ? " and " + count_of(standing.twin_count - 1, "other") : ""));
    }
    return flags;
}

}  // namespace arbiter
