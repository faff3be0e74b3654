#include "harness/roster/lateness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/intake/calendar.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/matching.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

int days_rounded_up(seconds time) {
    return static_cast<int>(std::max(ceil<days>(time), days(0)).count());
}

// By the clock of the deadline's zone, so that days are calendar days.
seconds time_past(const Deadline& due, Timestamp time, const LatePolicy& policy) {
    if (time.offset && !due.time.offset && due.zone.empty()) {
        due.node->fail(
            "the download's times have a time zone, so the deadline needs one, as in 2025-10-10 23:59 "
            "America/Los_Angeles");
    }
    // Nobody lives at that offset, so the download's clock is another.
    if (!time.offset && due.time.offset == hours(-12) && policy.zone.empty()) {
        due.node->fail("the download's times have no time zone; give theirs as \"time_zone\"");
    }
    if (due.zone.empty()) {
        return time - due.time;
    }
    time = time.offset ? time : in_zone(time, policy.zone.empty() ? due.zone : policy.zone);
    return in_zone(time, due.zone).clock - in_zone(due.time, due.zone).clock;
}

int days_past(const Deadline& due, const TimeLength& extension, Timestamp time, const LatePolicy& policy) {
    time.clock -= extension.exact + policy.grace.exact;
    return days_rounded_up(time_past(due, time, policy) - extension.by_calendar - policy.grace.by_calendar);
}

// Empty if neither staff nor the download give a time.
std::optional<int> days_late(const LatePolicy& policy, const Allowance& allowance, CourseStanding& standing) {
    if (allowance.days_late) {
        standing.late = standing.late || *allowance.days_late > 0;
        return days_rounded_up(days(*allowance.days_late) - allowance.extension.by_calendar -
                               allowance.extension.exact);
    }
    const std::optional<Timestamp> submitted = parse_timestamp(standing.submitted);
    if (!submitted || !standing.unread_date.empty()) {
        return std::nullopt;
    }
    if (!policy.due) {
        policy.node->fail("late: give \"due\", since the download says when each student handed in");
    }
    int late = days_past(allowance.due.value_or(*policy.due), allowance.extension, *submitted, policy);
    if (const auto granted = parse_timestamp(standing.granted);
        granted && time_past(*policy.due, *granted, policy) > seconds(0)) {
        late = std::min(late, days_past({*granted, policy.zone, policy.node}, {}, *submitted, policy));
        standing.extension += fmt::format(
            "{}until {}{}", standing.extension.empty() ? "" : " and ",
            granted->offset ? standing.granted : standing.granted.substr(0, standing.granted.rfind(':')),
            granted->offset ? "" : ", granted in Moodle");
    }
    standing.late = late > 0;
    return late;
}

}  // namespace

bool Deadlines::is_late(const std::string& id, const std::string& submitted,
                        const std::string& granted) const {
    CourseStanding standing;
    standing.submitted = submitted;
    standing.granted = granted;
    Allowance allowance = allowances.contains(id) ? allowances.at(id) : Allowance();
    allowance.days_late.reset();
    return days_late(policy, allowance, standing).value_or(0) > 0;
}

std::string Deadlines::end_of(const std::string& date) const {
    std::optional<TypedDate> typed = parse_typed_date(date);
    if (!typed) {
        return "";
    }
    const Deadline& due = policy.due.value();
    if (const std::string& zone = typed->zone.empty() ? due.zone : typed->zone; !typed->time.offset) {
        typed->time.offset = zone.empty() ? due.time.offset : in_zone(typed->time, zone).offset;
    }
    return format_timestamp(typed->time);
}

void apply_late_policy(const LatePolicy& policy, const std::map<std::string, Allowance>& allowances,
                       Enrolment& enrolment) {
    for (auto& [id, standing] : enrolment.standings) {
        if (standing.absent) {
            continue;
        }
        const auto allowance = allowances.find(id);
        const std::optional<int> known =
            days_late(policy, allowance == allowances.end() ? Allowance() : allowance->second, standing);
        standing.days_late = known.value_or(standing.late ? 1 : 0);
        // Where one day costs all that can be lost, their number does not matter.
        const bool is_flat = policy.per_day >= policy.cap && standing.extension.empty();
        if (!known && policy.per_day > 0 && policy.cap > 0 && !standing.override_score &&
            !(standing.late && is_flat)) {
            standing.unknown_lateness =
                standing.late ? "it was late, but nothing says by how much"
                : !standing.unread_date.empty()
                    ? "the date " + excerpt(standing.unread_date) + " on the roster cannot be read"
                : policy.due && !standing.is_on_time ? "nothing says when it was handed in"
                                                     : "";
        }
        standing.penalty = standing.override_score || !standing.unknown_lateness.empty()
                               ? 0
                               : std::min(standing.days_late * policy.per_day, policy.cap);
        standing.late_reason = standing.penalty > 0 ? policy.reason : "";
    }
}

}  // namespace arbiter
