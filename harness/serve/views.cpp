#include "harness/serve/views.hpp"

#include <cmath>
#include <ranges>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/page.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

// Empty for one that is of no interest to staff.
std::string words_for(const Course& course, const Act& act) {
    const std::string whom = ids_of(course, act.whom);
    const auto attempt = [&] {
        const std::vector<std::int64_t>& own = course.attempts_of(act.whom.front());
        return std::ranges::find(own, course.numbers.contains(act.value) ? course.numbers.at(act.value) : 0) -
               own.begin() + 1;
    };
    const bool takes_back = act.value.empty();
    switch (act.kind) {
        case Act::Kind::renewal:
            return "renewed the link of " + whom;
        case Act::Kind::extension:
            return takes_back ? "withdrew the extension of " + whom
                              : fmt::format("gave {} until {}", whom,
                                            course_time(course, parse_timestamp(act.value).value()));
        case Act::Kind::choice:
        case Act::Kind::pick:
            return takes_back ? "left it to the rule which attempt counts for " + whom
                              : fmt::format("made attempt {} count for {}", attempt(), whom);
        case Act::Kind::program:
            return fmt::format("picked {} as the program of {} for {}", takes_back ? "no file" : act.value,
                               whom, act.task);
        case Act::Kind::mark:
            return fmt::format("marked {} for {}", act.task, whom);
        case Act::Kind::score:
            return takes_back ? fmt::format("withdrew the score of {} for {}", act.task, whom)
                              : fmt::format("set {} to {} for {}", act.task, act.value, whom);
        case Act::Kind::regrade:
            return "asked for a regrade of " + act.task;
        case Act::Kind::answer:
            return fmt::format("answered {} about {}", whom, act.task);
        case Act::Kind::grading:
            return "had the hidden suites graded";
        case Act::Kind::publication:
            return takes_back ? "took the grades back" : "published the grades";
        default:
            return "";
    }
}

}  // namespace

std::string cost_of(const CourseStanding& standing) {
    return capitalised(join(describe_adjustments({.late = standing.late,
                                                  .days_late = standing.days_late,
                                                  .penalty = standing.penalty,
                                                  .late_reason = standing.late_reason,
                                                  .extension = standing.extension}),
                            "; "));
}

std::string ids_of(const Course& course, const std::vector<std::string>& keys) {
    std::vector<std::string> ids = mapped(keys, [&](const std::string& key) { return id_of(course, key); });
    std::ranges::sort(ids);
    return join(ids, ", ");
}

std::string score_words(const std::optional<double>& score, double max_score) {
    return score ? format_score({.score = score, .max_score = max_score}) + " of " +
                       format_decimal(max_score, 2)
                 : "";
}

Json log_of(const Course& course, const std::string& key) {
    constexpr std::size_t most_listed = 30;
    Json log = Json::array();
    for (const Act& act : std::views::reverse(course.log)) {
        if (key.empty() ? log.size() == most_listed : std::ranges::count(act.whom, key) == 0) {
            continue;
        }
        const std::string words = words_for(course, act);
        if (const bool is_edit = act.kind == Act::Kind::edit; is_edit || !words.empty()) {
            log.push_back(
                {{"time", course_time(course, act.time)},
                 {"words", is_edit ? "The roster, dates and adjustments were taken up, with changes to " +
                                         count_of(std::ssize(act.people), "student")
                                   : id_of(course, act.actor) + " " + words},
                 {"reason", act.reason}});
        }
    }
    return log;
}

Views::Views(const Host& host) : board_(host.board()), state_(host.read()) {
    board_.run_script("BEGIN");
    running_ = load_running(board_);
}

// One that counts is graded again after an edit.
std::string_view Views::state_of(const Attempt& attempt, const std::optional<Grade>& grade) const {
    const auto counts = [&](const std::string& key) {
        return !course().people.at(key).has_left && which_counts(course(), key).attempt == &attempt;
    };
    return running_.contains(attempt.number) ? "running"
           : !grade || (grade->setting != rules_for(attempt, course(), state_->setting) &&
                        std::ranges::any_of(attempt.members, counts))
               ? "queued"
               : "done";
}

Json Views::summary(const Attempt& attempt, const std::string& owner) const {
    const std::optional<Grade> stored = load_grade(board_, attempt.number);
    const std::string_view state = state_of(attempt, stored);
    const Grade grade = state == "done" ? *stored : Grade();
    const std::vector<std::int64_t>& own = course().attempts_of(owner);
    return {{"number", attempt.number},
            {"place", std::ranges::find(own, attempt.number) - own.begin() + 1},
            {"time", course_time(course(), attempt.time.value())},
            {"late", is_late(course(), attempt)},
            {"state", state},
            {"is_done", state == "done"},
            {"points", grade.max_score > 0 ? score_words(grade.score, grade.max_score) : ""},
            {"value", grade.score ? format_decimal(*grade.score, 2) : ""},
            {"note", grade.note},
            {"needs_a_look", grade.needs_a_look},
            {"is_old", state == "done" && grade.setting != rules_for(attempt, course(), state_->setting)},
            {"sender", id_of(course(), attempt.sender)}};
}

Json Views::attempts(const std::string& key) const {
    const Attempt* counted = which_counts(course(), key).attempt;
    Json all = Json::array();
    for (const std::int64_t number : std::views::reverse(course().attempts_of(key))) {
        const Attempt& attempt = course().attempts.at(number);
        const std::optional<double> rating =
            state_->setting.has_ladder ? load_rating(board_, number) : std::nullopt;
        all.emplace_back(summary(attempt, key))
            .update({{"counts", &attempt == counted},
                     {"rating", rating ? std::to_string(std::llround(*rating)) : ""}});
    }
    return all;
}

Json Views::dates(const std::vector<std::string>& members) const {
    const auto text = [this](const std::optional<Timestamp>& time) {
        return time ? course_time(course(), *time) : "";
    };
    const std::string due = text(deadline_of(course(), {}));
    const std::string own = text(deadline_of(course(), members));
    const std::string closes = text(course().schedule.closes);
    const Access access = access_of(course(), members, present_time());
    return {{"opens", access == Access::unopened ? text(course().schedule.opens) : ""},
            {"due", due},
            {"extension", own == due ? "" : own},
            {"closes", closes == due ? "" : closes},
            {"is_open", access == Access::open},
            {"is_closed", access == Access::closed}};
}

// The final grade has the same doubt.
std::string Views::lost_program(const std::string& key, const Count& count) const {
    if (count.place == 0 || count.why == Count::Why::picked || count.why == Count::Why::chosen) {
        return "";
    }
    for (const std::string& task : load_grade(board_, count.attempt->number).value_or(Grade()).lacked) {
        for (std::size_t place = count.place; place-- > 0;) {
            if (const auto earlier = load_grade(board_, course().attempts_of(key)[place]);
                earlier && !earlier->has_failed && !earlier->lacked.contains(task)) {
                return fmt::format("Attempt {} counts, and has no program for {}, though attempt {} has one.",
                                   count.place + 1, task, place + 1);
            }
        }
    }
    return "";
}

Json Views::regrades(const std::string& key) const {
    std::vector<Regrade> all = regrades_in(course());
    std::ranges::stable_partition(all, [](const Regrade& regrade) { return regrade.answer == nullptr; });
    Json views = Json::array();
    for (const auto& [request, answer] : all) {
        if (key.empty() || request->actor == key) {
            views.push_back({{"request", request->key},
                             {"student", id_of(course(), request->actor)},
                             {"address", url_escaped(id_of(course(), request->actor))},
                             {"task", request->task},
                             {"time", course_time(course(), request->time)},
                             {"text", request->reason},
                             {"answer", answer != nullptr ? answer->reason : ""},
                             {"answerer", answer != nullptr ? id_of(course(), answer->actor) : ""}});
        }
    }
    return views;
}

std::string Views::work_of(const Attempt* attempt, const std::string& task) const {
    return attempt == nullptr ? "" : load_grade(board_, attempt->number).value_or(Grade()).work[task];
}

const Act* Views::mark_of(const std::string& key, const Attempt* counted, const std::string& task) const {
    const Act* mark = course().latest(Act::Kind::mark, key, task);
    return mark != nullptr &&
                   (holds_for(*mark, counted, "") || holds_for(*mark, counted, work_of(counted, task)))
               ? mark
               : nullptr;
}

}  // namespace arbiter
