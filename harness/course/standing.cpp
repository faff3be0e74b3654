#include "harness/course/standing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/intake/globs.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {
namespace {

const Adjustment& adjustment_of(const Course& course, const std::string& key) {
    static const Adjustment none;
    const auto found = course.adjustments.students.find(key);
    return found == course.adjustments.students.end() ? none : found->second;
}

// A pick for one member holds for the team. One in the adjustments comes before one on the server.
bool is_picked(const Course& course, const std::string& key, const Attempt& attempt) {
    const auto pick_of = [&](const std::string& member) {
        const std::int64_t number = adjustment_of(course, member).attempt;
        return number == 0 ? std::nullopt : std::optional(course.attempts.at(number).key);
    };
    const auto is_in_file = [&](std::int64_t number) {
        const Attempt& other = course.attempts.at(number);
        return std::ranges::count(other.members, std::optional(other.key), pick_of) > 0;
    };
    if (const auto own = pick_of(key)) {
        return own == attempt.key;
    }
    const Act* act = course.latest(Act::Kind::pick, key);
    return std::ranges::count(attempt.members, std::optional(attempt.key), pick_of) > 0 ||
           (act != nullptr && act->value == attempt.key &&
            std::ranges::none_of(course.attempts_of(key), is_in_file));
}

// A choice lapses once the person hands in with someone who had no part in it.
std::string chosen_by(const Course& course, const std::string& key, const Attempt& last) {
    const Act* choice = course.latest(Act::Kind::choice, key);
    if (choice == nullptr) {
        return "";
    }
    const Act& act = *choice;
    return last.time.value().clock < act.time.clock || std::ranges::includes(act.whom, last.members)
               ? act.value
               : "";
}

// Empty if neither staff nor the download give a time.
std::optional<int> days_to_charge(const Course& course, const Adjustment& own, const Attempt& attempt) {
    if (own.days_late) {
        std::chrono::seconds longest{};
        for (const std::string& member : attempt.members) {
            const TimeLength& extension = adjustment_of(course, member).extension;
            longest = std::max(longest, extension.by_calendar + extension.exact);
        }
        return std::max(0, *own.days_late - static_cast<int>(floor<std::chrono::days>(longest).count()));
    }
    if (!attempt.time || !attempt.unread_date.empty()) {
        return std::nullopt;
    }
    if (const LatePolicy& policy = *course.adjustments.late; !policy.due) {
        throw InputError("{}: late: give \"due\", since it is known when each student handed in",
                         policy.place);
    }
    return days_late_at(course, attempt.members, *attempt.time);
}

void charge(const Course& course, const Adjustment& own, const Attempt& attempt, CourseStanding& standing) {
    const LatePolicy& policy = *course.adjustments.late;
    const std::optional<int> known = days_to_charge(course, own, attempt);
    standing.late = own.days_late ? attempt.is_late || *own.days_late > 0
                    : known       ? *known > 0
                                  : attempt.is_late;
    standing.days_late = known.value_or(standing.late ? 1 : 0);
    // Where one day costs all that can be lost, their number does not matter.
    const bool is_flat = policy.per_day >= policy.cap && standing.extension.empty();
    if (!known && policy.per_day > 0 && policy.cap > 0 && !own.score && !(standing.late && is_flat)) {
        standing.unknown_lateness =
            standing.late ? "it was late, but nothing says by how much"
            : !attempt.unread_date.empty()
                ? "the date " + excerpt(attempt.unread_date) + " on the roster cannot be read"
            : policy.due && !attempt.is_on_time ? "nothing says when it was handed in"
                                                : "";
    }
    standing.penalty = own.score || !standing.unknown_lateness.empty()
                           ? 0
                           : std::min(standing.days_late * policy.per_day, policy.cap);
    standing.late_reason = standing.penalty > 0 ? policy.reason : "";
}

}  // namespace

bool is_late(const Course& course, const Attempt& attempt) {
    return attempt.time && days_late_at(course, attempt.members, *attempt.time) > 0;
}

Picks picks_for(const Course& course, const Attempt& attempt) {
    Picks picks;
    for (const std::string& member : attempt.members) {
        const Picks& own = adjustment_of(course, member).picks;
        picks.insert(own.begin(), own.end());
    }
    for (const std::string& member : attempt.members) {
        for (const Act* act : course.latest_by_task(Act::Kind::program, member)) {
            if (act->attempt == attempt.key && !act->value.empty()) {
                picks.emplace(act->task, std::vector{glob_for(act->value)});
            }
        }
    }
    return picks;
}

Count which_counts(const Course& course, const std::string& key) {
    const std::vector<std::int64_t>& own = course.attempts_of(key);
    if (own.empty()) {
        return {};
    }
    const std::string chosen = chosen_by(course, key, course.attempts.at(own.back()));
    const auto fits = [&](Count::Why why, const Attempt& attempt) {
        return why == Count::Why::picked   ? is_picked(course, key, attempt)
               : why == Count::Why::chosen ? attempt.key == chosen
                                           : !is_late(course, attempt);
    };
    for (const Count::Why why : {Count::Why::picked, Count::Why::chosen, Count::Why::on_time}) {
        for (std::size_t place = own.size(); place-- > 0;) {
            if (const Attempt& attempt = course.attempts.at(own[place]); fits(why, attempt)) {
                return {&attempt, place, why};
            }
        }
    }
    return {&course.attempts.at(own.back()), own.size() - 1};
}

CourseStanding standing_of(const Course& course, const Person& person) {
    return standing_of(course, person, which_counts(course, person.key).attempt);
}

CourseStanding standing_of(const Course& course, const Person& person, const Attempt* attempt) {
    const Adjustment& own = adjustment_of(course, person.key);
    CourseStanding standing{
        .name = person.name,
        .absent = attempt == nullptr,
        .doubt = attempt == nullptr ? person.doubt : "",
        .off_roster = person.is_off_roster,
        .roster_lines = person.roster_lines,
        .extension = extension_words(course, person.key,
                                     attempt != nullptr ? attempt->members : std::vector<std::string>()),
        .override_score = own.score,
        .task_scores = own.task_scores,
        .bonus = own.bonus,
        .reason = own.reason};
    if (attempt != nullptr) {
        standing.submitted = attempt->time ? format_timestamp(*attempt->time) : "";
        standing.late = attempt->is_late;
        if (course.adjustments.late) {
            charge(course, own, *attempt, standing);
        }
    }
    return standing;
}

void add_notice(std::vector<std::string>& notices, std::string_view what,
                const std::vector<std::string>& whom) {
    if (!whom.empty()) {
        notices.push_back(fmt::format("{} ({}): {}.", what, with_commas(std::ssize(whom)), list_some(whom)));
    }
}

}  // namespace arbiter
