#include <algorithm>
#include <cmath>

#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/config/config.hpp"
#include "harness/course/staff_files.hpp"
#include "harness/intake/calendar.hpp"
#include "harness/roster/cells.hpp"
#include "harness/suites/mark.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

constexpr int most_days = 1000;

std::string checked_zone(const YamlNode& node, const std::string& name) {
    if (!is_time_zone(name)) {
        node.fail("{}: {} is not the name of a time zone, as America/Los_Angeles is", printable(node.key()),
                  excerpt(name));
    }
    return name;
}

std::optional<Deadline> deadline_in(const YamlNode& node, const std::string& zone) try {
    const std::optional<TypedDate> date = parse_typed_date(tidy_cell(node.text()));
    return date ? std::optional(Deadline{date->time, date->zone.empty() ? zone : date->zone, node.place()})
                : std::nullopt;
} catch (const InputError& error) {
    node.fail("{}: {}", printable(node.key()), error.what());
}

// "2 days", "36h"
std::optional<TimeLength> length_in(const YamlNode& node) {
    const std::string text = lower_case(tidy_cell(node.text()));
    const std::size_t end = std::min(text.find_first_not_of("0123456789.,"), text.size());
    const std::optional<double> count = decimal_in(text.substr(0, end));
    const std::string_view unit = tidy_cell(std::string_view(text).substr(end));
    const std::map<std::string_view, seconds> units{{"minutes", minutes(1)},
                                                    {"mins", minutes(1)},
                                                    {"hours", hours(1)},
                                                    {"days", days(1)},
                                                    {"weeks", weeks(1)}};
    for (const auto& [name, length] : units) {
        const double total = count.value_or(-1) * static_cast<double>(length.count());
        if (!unit.empty() && name.starts_with(unit) && total >= 0 &&
            duration<double>(total) <= days(most_days)) {
            const seconds whole(std::llround(total));
            return length >= days(1) ? TimeLength{.by_calendar = whole} : TimeLength{.exact = whole};
        }
    }
    return std::nullopt;
}

// "10%" of the assignment's points, or "5 points". A bare number could be either.
double points_in(const YamlNode& node, double max_score, bool may_be_bare) {
    const std::string text = lower_case(tidy_cell(node.text()));
    const std::size_t end = std::min(text.find_first_of("%p"), text.size());
    const std::string unit = text.substr(end);
    if (const std::string doubt = ambiguity_in(text.substr(0, end), max_score); !doubt.empty()) {
        node.fail("{}: {}", printable(node.key()), doubt);
    }
    const std::optional<double> amount = decimal_in(text.substr(0, end));
    if (!amount || *amount < 0 ||
        !(unit == "%" || unit == "point" || unit == "points" || (unit.empty() && may_be_bare))) {
        node.fail("{}: expected an amount such as \"10%\" or \"5 points\", but found {}",
                  printable(node.key()), excerpt(node.text()));
    }
    return unit == "%" ? round_points(*amount * max_score / 100) : *amount;
}

std::string reason_in(const YamlNode& node) {
    const YamlNode* reason = node.find("reason");
    if (reason == nullptr || reason->is_null() || trim(reason->text()).empty()) {
        node.fail(printable(node.key()) + ": give a \"reason\"; the student will read it");
    }
    return printable(join(split_words(reason->text()), " "));
}

double score_in(const YamlNode& node, double most, std::string_view whose) {
    if (tidy_cell(node.text()).starts_with('+')) {
        node.fail("{}: this sets the score; to add points, give \"bonus\" in its place, as in bonus: 5",
                  printable(node.key()));
    }
    const double score = points_in(node, most, true);
    if (score > most) {
        node.fail("{}: {} is above the {}'s {} points", printable(node.key()), score, whose, most);
    }
    return score;
}

Picks read_picks(const YamlNode& files, const Briefs& tasks) {
    std::vector<std::string> names;
    for (const TaskBrief& task : tasks) {
        if (task.has_program) {
            names.push_back(task.name);
        }
    }
    if (!files.is_map()) {
        if (names.size() != 1) {
            files.fail("files: say which task this is for, as in files: {{{}: agent.py}}",
                       names.empty() ? "nim" : names.front());
        }
        return {{names.front(), read_globs(files)}};
    }
    Picks picks;
    for (const YamlNode& entry : files.map(names).entries()) {
        picks[entry.key()] = read_globs(entry);
    }
    return picks;
}

void read_scores(const YamlNode& node, const Briefs& tasks, Adjustment& adjustment) {
    if (const YamlNode* bonus = node.find("bonus")) {
        adjustment.bonus = points_in(*bonus, points_of(tasks), true);
    }
    if (const YamlNode* score = node.find("score")) {
        if (node.find("bonus") != nullptr || node.find("tasks") != nullptr) {
            score->fail("score: this sets the final score, so it cannot go with \"bonus\" or \"tasks\"");
        }
        adjustment.score = score_in(*score, points_of(tasks), "assignment");
    }
    if (const YamlNode* scores = node.find("tasks")) {
        scores->map(mapped(tasks, &TaskBrief::name));
        for (const TaskBrief& task : tasks) {
            if (const YamlNode* score = scores->find(task.name)) {
                adjustment.task_scores[task.name] = score_in(*score, task.points, "task");
            }
        }
    }
}

Adjustment read_student(const YamlNode& node, const Briefs& tasks, const std::optional<LatePolicy>& policy,
                        const std::vector<std::int64_t>& attempts) {
    node.map({"score", "tasks", "bonus", "extension", "days_late", "attempt", "files", "reason"});
    Adjustment adjustment{.reason = reason_in(node)};
    if (node.entries().size() == 1) {
        node.fail(
            R"({}: give a "score", "tasks", a "bonus", an "extension", "days_late", an "attempt" or "files")",
            printable(node.key()));
    }
    read_scores(node, tasks, adjustment);
    if (const YamlNode* files = node.find("files")) {
        adjustment.picks = read_picks(*files, tasks);
    }
    if (const YamlNode* extension = node.find("extension")) {
        const std::optional<TimeLength> length = length_in(*extension);
        adjustment.extension = length.value_or(TimeLength());
        adjustment.due = deadline_in(*extension, !policy                               ? ""
                                                 : policy->zone.empty() && policy->due ? policy->due->zone
                                                                                       : policy->zone);
        if (!length && !adjustment.due) {
            extension->fail(
                "extension: expected a length such as \"2 days\", or a date such as 2025-10-12 23:59, but "
                "found " +
                excerpt(extension->text()));
        }
        adjustment.extension_words = (length ? "of " : "until ") + printable(tidy_cell(extension->text()));
    }
    if (const YamlNode* days_late = node.find("days_late")) {
        if (!policy) {
            days_late->fail("days_late: the file has no \"late\" section to say what a day costs");
        }
        adjustment.days_late = static_cast<int>(days_late->integer(0, most_days));
    }
    if (const YamlNode* attempt = node.find("attempt")) {
        if (attempt->integer(1) > std::ssize(attempts)) {
            attempt->fail("attempt: {} has {}", printable(node.key()),
                          count_of(std::ssize(attempts), "attempt"));
        }
        adjustment.attempt = attempts.at(attempt->integer() - 1);
    }
    return adjustment;
}

void read_students(const YamlNode& students, const Course& course, const Briefs& tasks,
                   Adjustments& adjustments) {
    const StudentIndex index(course);
    std::map<std::string, std::string> written_as;
    for (const YamlNode& node : students.entries()) {
        const std::string& key = index.at(node.key(), node.place()).key;
        if (!written_as.emplace(key, node.key()).second) {
            node.fail("{} is the same student as {}; keep one entry", excerpt(node.key()),
                      excerpt(written_as[key]));
        }
        adjustments.students[key] = read_student(node, tasks, adjustments.late, course.attempts_of(key));
    }
}

}  // namespace

LatePolicy read_late_policy(const YamlNode& node, double max_score) {
    node.map({"due", "time_zone", "grace", "per_day", "cap", "reason"});
    LatePolicy policy{.place = node.place(),
                      .per_day = points_in(node.at("per_day"), max_score, false),
                      .cap = points_in(node.at("cap"), max_score, false),
                      .reason = node.find("reason") != nullptr ? reason_in(node) : ""};
    if (const YamlNode* zone = node.find("time_zone")) {
        policy.zone = checked_zone(*zone, std::string(tidy_cell(zone->text())));
    }
    if (const YamlNode* due = node.find("due")) {
        policy.due = deadline_in(*due, policy.zone);
        if (!policy.due) {
            due->fail("due: expected a date such as 2025-10-10 23:59, but found " + excerpt(due->text()));
        }
    }
    if (const YamlNode* grace = node.find("grace")) {
        const std::optional<TimeLength> length = length_in(*grace);
        if (!length) {
            grace->fail("grace: expected a length such as \"15 minutes\", but found " +
                        excerpt(grace->text()));
        }
        policy.grace = *length;
    }
    return policy;
}

Briefs briefs_of(const std::vector<Task>& tasks) {
    return mapped(tasks, [](const Task& task) {
        TaskBrief brief{.name = task.name, .has_program = task.has_program(), .files = task.files};
        for (const Suite& suite : task.suites) {
            brief.points = round_points(brief.points + suite.points);
        }
        if (const auto* manual = task.as<ManualTask>()) {
            brief.marking = *manual;
            brief.marking.rubric.resize(std::max<std::size_t>(manual->rubric.size(), 1),
                                        {"Mark", brief.points});
        }
        return brief;
    });
}

double points_of(const Briefs& tasks) {
    double sum = 0;
    for (const TaskBrief& task : tasks) {
        sum += task.points;
    }
    return round_points(sum);
}

Adjustments read_adjustments(const Course& course, const Briefs& tasks) {
    Adjustments adjustments;
    if (!course.schedule.late.empty()) {
        adjustments.late =
            read_late_policy(parse_yaml(course.schedule.late, "the course's file"), points_of(tasks));
    }
    with_document(course.documents, "adjustments", [&](const Document& document) {
        const std::string text = decode_text(document.content).text;
        const YamlNode root = parse_yaml(text, printable(document.path));
        // An empty file is probably a failed save, which must not remove everyone's extensions.
        if (trim(text).empty()) {
            root.fail("the file is empty; to drop the adjustments, give --forget adjustments");
        }
        if (const YamlNode* late = root.map({"late", "students"}).find("late")) {
            if (adjustments.late) {
                late->fail("late: the course's file gives this assignment's deadline, so leave this out");
            }
            adjustments.late = read_late_policy(*late, points_of(tasks));
        }
        if (const YamlNode* students = root.find("students")) {
            read_students(*students, course, tasks, adjustments);
        }
    });
    return adjustments;
}

}  // namespace arbiter
