#include <fmt/core.h>

#include <ostream>

#include "common/text.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/text_format.hpp"
#include "harness/roster/matching.hpp"

namespace arbiter {
namespace {

std::string score_text(std::optional<double> score) {
    return score ? format_decimal(*score, 4) : "no score";
}

// Empty if only the submission changed: that is reported once, not for each suite.
std::string cause_of(const PastSuite& before, const PastSuite& now, bool is_new_work) {
    std::vector<std::string> causes;
    if (before.points != now.points) {
        causes.push_back(
            fmt::format("its points went from {} to {}", score_text(before.points), score_text(now.points)));
    }
    if (before.suite_key != now.suite_key) {
        causes.emplace_back("its games, limits or seed changed");
    }
    if (before.program_key != now.program_key && !is_new_work) {
        causes.emplace_back("the program's files, build or sandbox changed");
    }
    if (before.status != now.status) {
        causes.push_back(fmt::format("{}, and was {}", now.status, before.status));
    }
    if (causes.empty() && (!is_new_work || now.suite_key.empty())) {
        causes.emplace_back(now.suite_key.empty() ? "staff changed the mark"
                                                  : "its scoring or the tournament's result changed");
    }
    return join(causes, ", ");
}

std::vector<std::string> reasons_for(const PastScore& before, const PastScore& now) {
    std::vector<std::string> reasons;
    const bool is_new_work = before.digest != now.digest || before.absent != now.absent;
    if (is_new_work) {
        reasons.emplace_back(now.absent      ? "the submission is gone"
                             : before.absent ? "there is a submission now"
                                             : "the submission changed");
    }
    for (const auto& [label, suite] : now.suites) {
        const auto old = before.suites.find(label);
        if (old == before.suites.end()) {
            reasons.push_back(fmt::format("{} is new, with {}", label, score_text(suite.score)));
        } else if (old->second.score != suite.score) {
            const std::string cause = cause_of(old->second, suite, is_new_work);
            reasons.push_back(fmt::format("{} {} -> {}{}", label, score_text(old->second.score),
                                          score_text(suite.score), cause.empty() ? "" : " (" + cause + ")"));
        }
    }
    for (const auto& [label, suite] : before.suites) {
        if (!now.suites.contains(label)) {
            reasons.push_back(label + " was removed");
        }
    }
    if (before.penalty != now.penalty) {
        reasons.push_back(
            fmt::format("late penalty {} -> {}", score_text(before.penalty), score_text(now.penalty)));
    }
    if (before.bonus != now.bonus) {
        reasons.push_back(fmt::format("bonus {} -> {}", score_text(before.bonus), score_text(now.bonus)));
    }
    if (before.override_score != now.override_score) {
        reasons.emplace_back(now.override_score ? "staff set the score" : "staff's override was withdrawn");
    }
    if (before.task_scores != now.task_scores) {
        reasons.emplace_back("staff changed a task's score");
    }
    if (before.is_outdated != now.is_outdated) {
        reasons.emplace_back(now.is_outdated ? "staff's mark or score was for other work"
                                             : "staff looked at it again");
    }
    return reasons;
}

}  // namespace

Scores scores_in(const Gradebook& gradebook) {
    Scores scores;
    for (const std::string& id : gradebook.ids()) {
        const StudentResult student = gradebook.student(id);
        PastScore& past = scores[id] = {.name = student.standing.name,
                                        .absent = student.standing.absent,
                                        .digest = student.submission.digest,
                                        .score = student.mark.score,
                                        .penalty = student.standing.penalty,
                                        .override_score = student.standing.override_score,
                                        .bonus = student.standing.bonus,
                                        .task_scores = student.standing.task_scores,
                                        .is_outdated = !student.standing.outdated.empty()};
        for (const SuiteResult& suite : student.suites) {
            const auto program = student.programs.find(suite.task->name);
            past.suites[suite_label(*suite.task, *suite.suite)] = {
                .status = std::string(name_of(suite.mark.status)),
                .score = suite.mark.score,
                .points = suite.mark.max_score,
                .program_key = program == student.programs.end() ? "" : program->second.key,
                .suite_key = load_suite_key(gradebook.record(), *suite.task, *suite.suite)};
        }
    }
    return scores;
}

void write_changes(const Scores& before, const Scores& now, std::ostream& out) {
    if (before.empty()) {
        return;
    }
    std::vector<std::string> lines;
    const auto add = [&](const std::string& id, const PastScore& who, std::optional<double> from,
                         std::optional<double> to, const std::string& why) {
        lines.push_back(fmt::format("  {}: {} -> {}: {}", with_name(id, who.name), score_text(from),
                                    score_text(to), why));
    };
    for (const auto& [id, score] : now) {
        const auto old = before.find(id);
        if (old == before.end()) {
            add(id, score, std::nullopt, score.score,
                score.absent ? "on the roster, with no submission" : "a new submission");
        } else if (old->second.score != score.score) {
            add(id, score, old->second.score, score.score, join(reasons_for(old->second, score), "; "));
        }
    }
    for (const auto& [id, score] : before) {
        if (!now.contains(id)) {
            add(id, score, score.score, std::nullopt,
                score.absent ? "no longer listed as missing" : "the submission is gone");
        }
    }
    out << (lines.empty() ? "\nNo score has changed since the last run.\n"
                          : fmt::format("\n{} changed since the last run:\n{}\n",
                                        count_of(std::ssize(lines), "score"), printable(join(lines, "\n"))));
}

}  // namespace arbiter
