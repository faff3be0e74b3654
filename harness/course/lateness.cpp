#include "harness/course/lateness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "harness/intake/calendar.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

// A deadline, and a length of time on top of it.
struct Allowance {
    Deadline due;
    TimeLength more;
};

const std::string& zone_of(const LatePolicy& policy) {
    return policy.zone.empty() && policy.due ? policy.due->zone : policy.zone;
}

// By the clock of the deadline's zone, so that days are calendar days.
seconds time_past(const Deadline& due, Timestamp time, const LatePolicy& policy) {
    if (time.offset && !due.time.offset && due.zone.empty()) {
        throw InputError(
            "{}: the times of handing in have a time zone, so the deadline needs one, as in 2025-10-10 23:59 "
            "America/Los_Angeles",
            due.place);
    }
    // Nobody lives at that offset, so the download's clock is another.
    if (!time.offset && due.time.offset == hours(-12) && policy.zone.empty()) {
        throw InputError("{}: the download's times have no time zone; give theirs as \"time_zone\"",
                         due.place);
    }
    if (due.zone.empty()) {
        return time - due.time;
    }
    time = time.offset ? time : in_zone(time, policy.zone.empty() ? due.zone : policy.zone);
    return in_zone(time, due.zone).clock - in_zone(due.time, due.zone).clock;
}

// On the server, and in Moodle.
std::vector<Timestamp> granted_to(const Course& course, const std::string& key) {
    std::vector<Timestamp> ends;
    for (const auto& end : {course.extensions.contains(key) ? course.extensions.at(key) : std::nullopt,
                            course.people.contains(key) ? course.people.at(key).granted : std::nullopt}) {
        if (end) {
            ends.push_back(*end);
        }
    }
    return ends;
}

// The class's own comes first. There are none without a deadline.
std::vector<Allowance> terms_of(const Course& course, const std::vector<std::string>& members) {
    const auto& policy = course.adjustments.late;
    if (!policy || !policy->due) {
        return {};
    }
    std::vector<Allowance> terms{{*policy->due}};
    for (const std::string& key : members) {
        if (const auto own = course.adjustments.students.find(key);
            own != course.adjustments.students.end()) {
            terms.push_back({own->second.due.value_or(*policy->due), own->second.extension});
        }
        for (const Timestamp& granted : granted_to(course, key)) {
            terms.push_back({{granted, zone_of(*policy), policy->place}});
        }
    }
    return terms;
}

std::string own_extension(const Course& course, const std::string& key) {
    const auto entry = course.adjustments.students.find(key);
    const Adjustment own = entry == course.adjustments.students.end() ? Adjustment() : entry->second;
    const auto& policy = course.adjustments.late;
    const bool is_overtaken = own.due && policy && policy->due && own.due->zone == policy->due->zone &&
                              own.due->time - policy->due->time <= seconds(0);
    std::string words = is_overtaken ? "" : own.extension_words;
    for (const Timestamp& granted : granted_to(course, key)) {
        if (policy && policy->due && time_past(*policy->due, granted, *policy) > seconds(0)) {
            const std::string text = format_timestamp(granted);
            words += fmt::format("{}until {}", words.empty() ? "" : " and ",
                                 granted.offset ? course_time(course, granted)
                                                : text.substr(0, text.rfind(':')) + ", granted in Moodle");
        }
    }
    return words;
}

}  // namespace

int days_late_at(const Course& course, const std::vector<std::string>& members, Timestamp time) {
    std::optional<seconds> least;
    for (const auto& [due, more] : terms_of(course, members)) {
        const LatePolicy& policy = *course.adjustments.late;
        const Timestamp shifted{time.clock - more.exact - policy.grace.exact, time.offset};
        const seconds past = time_past(due, shifted, policy) - more.by_calendar - policy.grace.by_calendar;
        least = std::min(least.value_or(past), past);
    }
    return static_cast<int>(std::max(ceil<days>(least.value_or(seconds(0))), days(0)).count());
}

std::optional<Timestamp> deadline_of(const Course& course, const std::vector<std::string>& members) {
    std::optional<Timestamp> latest;
    for (const auto& [due, more] : terms_of(course, members)) {
        Timestamp end = due.zone.empty() ? due.time : in_zone(due.time, due.zone);
        end.clock += more.by_calendar;
        end = due.zone.empty() ? end : in_zone({end.clock}, due.zone);
        end.clock += more.exact;
        latest = !latest || end - *latest > seconds(0) ? end : *latest;
    }
    return latest;
}

bool has_running_extension(const Course& course, const std::vector<std::string>& members, Timestamp time) {
    return terms_of(course, members).size() > 1 && days_late_at(course, members, time) == 0 &&
           deadline_of(course, members).value() - deadline_of(course, {}).value() > seconds(0);
}

std::set<std::string> with_running_extension(const Course& course, Timestamp time) {
    std::set<std::string> keys;
    for (const auto& [key, person] : course.people) {
        const bool may_have =
            person.granted || course.extensions.contains(key) || course.adjustments.students.contains(key);
        if (may_have && !person.has_left && has_running_extension(course, {key}, time)) {
            std::ranges::copy(course.team_of(person), std::inserter(keys, keys.end()));
        }
    }
    return keys;
}

Access access_of(const Course& course, const std::vector<std::string>& members, Timestamp time) {
    const Dates& schedule = course.schedule;
    if (schedule.opens && time - *schedule.opens < seconds(0)) {
        return Access::unopened;
    }
    const bool has_closed =
        course.is_published() || (schedule.closes && time - *schedule.closes > seconds(0));
    return has_closed && !has_running_extension(course, members, time) ? Access::closed : Access::open;
}

std::string extension_words(const Course& course, const std::string& key,
                            const std::vector<std::string>& members) {
    std::string words = own_extension(course, key);
    for (const std::string& member : members) {
        if (const std::string theirs = member == key ? "" : own_extension(course, member); !theirs.empty()) {
            words += fmt::format("{}{}, through a teammate", words.empty() ? "" : " and ", theirs);
        }
    }
    return words;
}

std::string course_time(const Course& course, const Timestamp& time) {
    const auto& policy = course.adjustments.late;
    const std::string zone = policy && course.schedule.zone.empty() ? zone_of(*policy) : course.schedule.zone;
    const minutes offset = policy && policy->due ? policy->due->time.offset.value_or(minutes(0)) : minutes(0);
    const std::string text =
        format_timestamp(zone.empty() ? Timestamp{time.clock - time.offset.value_or(offset) + offset, offset}
                                      : in_zone(time, zone));
    const std::size_t gap = text.rfind(' ');
    return fmt::format("{} {}", text.substr(0, text.rfind(':', gap)),
                       zone.empty() ? "UTC" + (offset == minutes(0) ? "" : text.substr(gap + 1)) : zone);
}

std::string end_of(const LatePolicy& policy, const std::string& date) {
    std::optional<TypedDate> typed = parse_typed_date(date);
    if (!typed) {
        return "";
    }
    if (const std::string& zone = typed->zone.empty() ? zone_of(policy) : typed->zone; !typed->time.offset) {
        typed->time.offset =
            zone.empty() ? policy.due.value().time.offset : in_zone(typed->time, zone).offset;
    }
    return format_timestamp(typed->time);
}

Timestamp present_time() {
    return {local_seconds(floor<seconds>(system_clock::now()).time_since_epoch()), minutes(0)};
}

}  // namespace arbiter
