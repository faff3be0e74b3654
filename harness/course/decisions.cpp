#include "harness/course/decisions.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "harness/course/work.hpp"
#include "harness/suites/mark.hpp"

namespace arbiter {

bool holds_for(const Act& act, const Attempt* attempt, const std::string& work) {
    return act.attempt == (attempt != nullptr ? attempt->key : "") || act.work == work;
}

std::optional<double> share_of(const Act& mark, const RubricItem& item) {
    const auto given = mark.items.find(mark.items.contains(item.name) ? item.name : item.was);
    return given == mark.items.end() ? std::nullopt : std::optional(given->second);
}

StaffMark mark_from(const Act& mark, const TaskBrief& task) {
    StaffMark made{.comment = mark.reason};
    std::map<std::string, double> unknown = mark.items;
    double score = task.points;
    for (const RubricItem& item : task.marking.rubric) {
        const std::optional<double> share = share_of(mark, item);
        if (!share && item.points > 0) {
            made.details = {excerpt(item.name)};
        }
        unknown.erase(item.name);
        unknown.erase(item.was);
        score += share.value_or(0) * item.points - std::max(item.points, 0.0);
    }
    std::erase_if(unknown, [](const auto& item) { return item.second == 0; });
    if (!unknown.empty()) {
        return {.comment =
                    fmt::format("It was marked with {}, which the rubric no longer has. If that has a new "
                                "name, give the item \"was\"; to drop it, give it 0 points",
                                excerpt(unknown.begin()->first))};
    }
    if (!made.details.empty()) {
        return {.comment = "It was marked before the rubric had " + made.details.front()};
    }
    for (const RubricItem& item : task.marking.rubric) {
        const std::string given = format_decimal(share_of(mark, item).value_or(0) * item.points + 0.0, 2);
        if (item.points > 0 ? task.marking.rubric.size() > 1 : given != "0") {
            made.details.push_back(
                fmt::format("{}: {}{}", item.name, given,
                            item.points > 0 ? " of " + format_decimal(item.points, 2) : ""));
        }
    }
    for (const LineNote& note : mark.notes) {
        made.details.push_back(fmt::format("{}, line {}: {}", note.file, note.line, note.text));
    }
    made.score = round_points(std::max(score, 0.0));
    return made;
}

void add_decisions(const Course& course, const std::string& key, const Submission& submission,
                   const Briefs& tasks, CourseStanding& standing) {
    const Attempt* attempt = which_counts(course, key).attempt;
    for (const TaskBrief& task : tasks) {
        const auto holds = [&](const Act& act) {
            return holds_for(act, attempt, digest_of_files(submission, task.files));
        };
        if (const Act* mark = course.latest(Act::Kind::mark, key, task.name);
            mark != nullptr && !task.has_program && holds(*mark) && !standing.marks.contains(task.name)) {
            if (StaffMark made = mark_from(*mark, task); made.score) {
                standing.marks[task.name] = std::move(made);
            }
        }
        const Act* score = course.latest(Act::Kind::score, key, task.name);
        if (score == nullptr || score->value.empty() || standing.task_scores.contains(task.name)) {
            continue;
        }
        const double points = parse_number(score->value).value();
        const Act* mark = course.latest(Act::Kind::mark, key, task.name);
        if (holds(*score) && points <= task.points && (mark == nullptr || mark->number < score->number)) {
            standing.task_scores[task.name] = points;
        } else {
            standing.review = fmt::format(
                "the work, its mark or the points of {} have changed since staff set its score, so they must "
                "set or withdraw that again",
                task.name);
        }
    }
}

std::string reasons_on_server(const Course& course, const std::string& key) {
    std::vector<std::string> reasons;
    for (const Act::Kind kind :
         {Act::Kind::extension, Act::Kind::pick, Act::Kind::program, Act::Kind::score}) {
        for (const Act* act : course.latest_by_task(kind, key)) {
            if (!act->value.empty() && !act->reason.empty()) {
                reasons.push_back(act->reason);
            }
        }
    }
    return join(reasons, "; ");
}

std::vector<Regrade> regrades_in(const Course& course) {
    std::vector<Regrade> regrades;
    std::map<std::string, std::size_t> places;
    for (const Act& act : course.log) {
        if (act.kind == Act::Kind::regrade) {
            places[act.key] = regrades.size();
            regrades.push_back({&act});
        } else if (act.kind == Act::Kind::answer && places.contains(act.value)) {
            regrades[places.at(act.value)].answer = &act;
        }
    }
    return regrades;
}

}  // namespace arbiter
