

#include <algorithm>
#include <cmath>

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/intake/timestamp.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/matching.hpp"
#include "harness/roster/staff_files.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

constexpr int most_days = 1000;

struct LatePolicy {
    const YamlNode* node = nullptr;
    std::optional<Timestamp> due;
    seconds grace{};
    double per_day = 0;  // these two in points
    double cap = 0;
    std::string reason;
};

// One student's exceptions to the late policy.
struct Allowance {
    const YamlNode* node = nullptr;
    seconds extension{};
    std::optional<Timestamp> due;
    std::optional<int> days_late;
};

// A deadline includes all of the minute or day that it names, so this is the last second of that.
std::optional<Timestamp> deadline_in(const YamlNode& node) {
    std::optional<Timestamp> timestamp = parse_timestamp(node.text());
    if (timestamp) {
        timestamp->clock += timestamp->span - seconds(1);
    }
    return timestamp;
}

// "2 days", "36h"
std::optional<seconds> length_in(const YamlNode& node) {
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
            return seconds(std::llround(total));
        }
    }
    return std::nullopt;
}

// "10%" of the assignment's points, or "5 points". A bare number could be either.
double points_in(const YamlNode& node, double max_score, bool may_be_bare) {
    const std::string text = lower_case(tidy_cell(node.text()));
    const std::size_t end = std::min(text.find_first_of("%p"), text.size());
    const std::string unit = text.substr(end);
    const std::optional<double> amount = decimal_in(text.substr(0, end));
    if (!amount || *amount < 0 ||
        !(unit == "%" || unit == "point" || unit == "points" || (unit.empty() && may_be_bare))) {
        node.fail("{}: expected an amount such as \"10%\" or \"5 points\", but found {}",
                  printable(node.key()), excerpt(node.text()));
    }
    constexpr double scale = 1e10;
    return unit == "%" ? std::round(*amount * max_score / 100 * scale) / scale : *amount;
}

std::string reason_in(const YamlNode& node) {
    const YamlNode* reason = node.find("reason");
    if (reason == nullptr || reason->is_null() || trim(reason->text()).empty()) {
        node.fail(printable(node.key()) + ": give a \"reason\"; the student will read it");
    }
    return printable(join(split_words(reason->text()), " "));
}

LatePolicy read_policy(const YamlNode& node, double max_score) {
    node.map({"due", "grace", "per_day", "cap", "reason"});
    LatePolicy policy{.node = &node,
                      .per_day = points_in(node.at("per_day"), max_score, false),
                      .cap = points_in(node.at("cap"), max_score, false),
                      .reason = node.find("reason") != nullptr ? reason_in(node) : ""};
    if (const YamlNode* due = node.find("due")) {
        policy.due = deadline_in(*due);
        if (!policy.due) {
            due->fail("due: expected a date such as 2025-10-10 23:59, but found " + excerpt(due->text()));
        }
    }
    if (const YamlNode* grace = node.find("grace")) {
        const std::optional<seconds> length = length_in(*grace);
        if (!length) {
            grace->fail("grace: expected a length such as \"15 minutes\", but found " +
                        excerpt(grace->text()));
        }
        policy.grace = *length;
    }
    return policy;
}

Allowance read_student(const YamlNode& node, double max_score, const LatePolicy& policy,
                       CourseStanding& standing) {
    node.map({"score", "extension", "days_late", "reason"});
    standing.reason = reason_in(node);
    if (node.entries().size() == 1) {
        node.fail(printable(node.key()) + ": give a \"score\", an \"extension\" or \"days_late\"");
    }
    Allowance allowance{.node = &node};
    if (const YamlNode* score = node.find("score")) {
        standing.override_score = points_in(*score, max_score, true);
        if (*standing.override_score > max_score) {
            score->fail("score: {} is above the assignment's {} points", *standing.override_score, max_score);
        }
    }
    if (const YamlNode* extension = node.find("extension")) {
        const std::optional<seconds> length = length_in(*extension);
        allowance.extension = length.value_or(seconds(0));
        allowance.due = deadline_in(*extension);
        if (!length && !allowance.due) {
            extension->fail(
                "extension: expected a length such as \"2 days\", or a date such as 2025-10-12 23:59, but "
                "found " +
                excerpt(extension->text()));
        }
        standing.extension = (length ? "of " : "until ") + printable(tidy_cell(extension->text()));
    }
    if (const YamlNode* days_late = node.find("days_late")) {
        if (policy.node == nullptr) {
            days_late->fail("days_late: the file has no \"late\" section to say what a day costs");
        }
        allowance.days_late = static_cast<int>(days_late->integer(0, most_days));
    }
    return allowance;
}

int days_rounded_up(seconds time) {
    return static_cast<int>(std::max(ceil<days>(time), days(0)).count());
}

// Empty if neither staff nor the download give a time.
std::optional<int> days_late(const LatePolicy& policy, const Allowance& allowance, CourseStanding& standing) {
    if (allowance.days_late) {
        standing.late = standing.late || *allowance.days_late > 0;
        return days_rounded_up(days(*allowance.days_late) - allowance.extension);
    }
    const std::optional<Timestamp> submitted = parse_timestamp(standing.submitted);
    if (!submitted) {
        return std::nullopt;
    }
    if (!policy.due) {
        policy.node->fail("late: give \"due\", since the download says when each student handed in");
    }
    const Timestamp due = allowance.due.value_or(*policy.due);
    if (submitted->offset && !due.offset) {
        (allowance.due ? allowance.node : policy.node)
            ->fail(
                "the download's times have a time zone, so the deadline needs one, as in 2025-10-10 23:59 "
                "-07:00");
    }
    const int late = days_rounded_up(*submitted - due - allowance.extension - policy.grace);
    standing.late = late > 0;
    return late;
}

void apply_policy(const LatePolicy& policy, std::map<std::string, Allowance>& allowances,
                  Enrolment& enrolment) {
    std::vector<std::string> assumed;
    bool any_known = false;
    for (auto& [id, standing] : enrolment.standings) {
        if (standing.absent) {
            continue;
        }
        const std::optional<int> known = days_late(policy, allowances[id], standing);
        any_known = any_known || known || standing.late;
        if (!known && standing.late) {
            assumed.push_back(with_name(id, standing.name));
        }
        standing.days_late = known.value_or(standing.late && standing.extension.empty() ? 1 : 0);
        standing.penalty =
            standing.override_score ? 0 : std::min(standing.days_late * policy.per_day, policy.cap);
        standing.late_reason = standing.penalty > 0 ? policy.reason : "";
    }
    if (!assumed.empty()) {
        enrolment.notices.push_back(
            "Late by an unknown time, so counted as one day, or as within an extension; "
            "\"days_late\" says otherwise: " +
            list_some(assumed) + ".");
    }
    if (!any_known) {
        enrolment.notices.emplace_back(
            "No late penalty applies: nothing gives a time of handing in, or marks anyone as late.");
    }
}

}  // namespace

void apply_adjustments(const Document& document, double max_score, const StudentIndex& student_index,
                       Enrolment& enrolment) {
    const std::string text = decode_text(document.content).text;
    const YamlNode root = parse_yaml(text, printable(document.path));
    // An empty file is probably a failed save, which must not remove everyone's extensions.
    if (trim(text).empty()) {
        root.fail("the file is empty; to drop the adjustments, give --forget adjustments");
    }
    root.map({"late", "students"});
    const YamlNode* late = root.find("late");
    const LatePolicy policy = late != nullptr ? read_policy(*late, max_score) : LatePolicy{};
    std::map<std::string, Allowance> allowances;
    if (const YamlNode* students = root.find("students")) {
        for (const YamlNode& node : students->entries()) {
            const auto id = student_index.find(node.key(), node.place(), document, enrolment.notices);
            if (id && allowances.contains(*id)) {
                node.fail("{} is the same student as {}; keep one entry", excerpt(node.key()),
                          excerpt(allowances[*id].node->key()));
            }
            if (id) {
                allowances[*id] = read_student(node, max_score, policy, enrolment.standings.at(*id));
            }
        }
    }
    if (late != nullptr) {
        apply_policy(policy, allowances, enrolment);
    }
}

}  // namespace arbiter
