#include "harness/host/actions.hpp"

#include <cmath>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/decisions.hpp"
#include "harness/course/lateness.hpp"
#include "harness/host/host.hpp"

namespace arbiter {
namespace {

constexpr std::size_t longest_text = 10'000;

[[noreturn]] void refuse(const std::string& message, Refusal::Kind kind = Refusal::Kind::invalid) {
    throw Refusal{kind, message};
}

std::string tidy_text(const std::string& text, const std::string& if_empty = "") {
    if (text.size() > longest_text) {
        refuse(fmt::format("A text may have {} bytes at most.", with_commas(longest_text)));
    }
    if (trim(text).empty() && !if_empty.empty()) {
        refuse(if_empty);
    }
    return printable(trim(replace_all(text, "\r\n", "\n")));
}

const std::string give_a_reason = "Give a reason; the student will read it.";

// Nothing if each of them has it already.
std::optional<Act> unless_repeated(const Course& course, Act act) {
    const auto has_it = [&](const std::string& key) {
        const Act* last = course.latest(act.kind, key, act.task);
        if (last == nullptr || (act.value.empty() && act.kind != Act::Kind::mark)) {
            return act.kind != Act::Kind::mark && act.value.empty() &&
                   (last == nullptr || last->value.empty());
        }
        return std::tie(last->value, last->attempt, last->reason, last->items, last->notes) ==
               std::tie(act.value, act.attempt, act.reason, act.items, act.notes);
    };
    return std::ranges::all_of(act.whom, has_it) ? std::nullopt : std::optional(std::move(act));
}

Act act_on(const State& state, Act::Kind kind, const Subject& subject) {
    const Attempt* counted = which_counts(state.course, subject.key).attempt;
    if (subject.attempt != (counted != nullptr ? counted->key : "")) {
        refuse("Another attempt has come to count since this page was loaded. Look at that one first.",
               Refusal::Kind::conflict);
    }
    return {.kind = kind,
            .whom = graded_with(state.course, subject.key),
            .task = task_named(state, subject.task).name,
            .attempt = subject.attempt,
            .work = subject.work};
}

// One fact has one place.
void refuse_if_in_file(const Course& course, const std::vector<std::string>& whom,
                       const std::function<bool(const Adjustment&)>& has) {
    for (const std::string& key : whom) {
        if (const auto own = course.adjustments.students.find(key);
            own != course.adjustments.students.end() && has(own->second)) {
            refuse(fmt::format("The adjustments file settles that for {}, so change it there.",
                               id_of(course, key)));
        }
    }
}

}  // namespace

const TaskBrief& task_named(const State& state, const std::string& name) {
    const auto task = std::ranges::find(state.setting.tasks, name, &TaskBrief::name);
    if (task == state.setting.tasks.end()) {
        refuse(fmt::format("There is no task {}; the tasks are {}.", excerpt(name),
                           join(mapped(state.setting.tasks, &TaskBrief::name), ", ")));
    }
    return *task;
}

std::vector<std::string> graded_with(const Course& course, const std::string& key) {
    const Attempt* attempt = which_counts(course, key).attempt;
    std::vector<std::string> whom = attempt != nullptr ? attempt->members : std::vector{key};
    std::erase_if(whom,
                  [&](const std::string& member) { return which_counts(course, member).attempt != attempt; });
    return whom;
}

std::string id_of(const Course& course, const std::string& key) {
    return course.people.contains(key) ? course.people.at(key).id : key.substr(key.find(':') + 1);
}

std::optional<Act> choose_attempt(const State& state, const std::string& key, std::int64_t attempt) {
    const Course& course = state.course;
    const std::vector<std::string> team = course.team_of(course.people.at(key));
    if (days_late_at(course, team, present_time()) > 0 ||
        access_of(course, team, present_time()) != Access::open) {
        refuse("Your deadline has passed, so only staff can change which attempt counts.",
               Refusal::Kind::closed);
    }
    if (which_counts(course, key).why == Count::Why::picked) {
        refuse("Staff picked the attempt that counts, so only they can change it.", Refusal::Kind::closed);
    }
    // A teammate who had no part in that attempt keeps their own choice.
    Act act{.kind = Act::Kind::choice, .value = attempt == 0 ? "" : course.attempts.at(attempt).key};
    std::ranges::set_intersection(team, attempt == 0 ? team : course.attempts.at(attempt).members,
                                  std::back_inserter(act.whom));
    return act;
}

std::optional<Act> pick_attempt(const State& state, const std::string& key, std::int64_t attempt,
                                const std::string& reason) {
    const Course& course = state.course;
    Act act{.kind = Act::Kind::pick, .whom = graded_with(course, key)};
    if (attempt != 0) {
        if (std::ranges::count(course.attempts_of(key), attempt) == 0) {
            refuse("The student has no such attempt.");
        }
        // One who has since gone to another team keeps what counts for them.
        act.whom.clear();
        std::ranges::set_intersection(course.team_of(course.people.at(key)),
                                      course.attempts.at(attempt).members, std::back_inserter(act.whom));
        act.value = course.attempts.at(attempt).key;
        act.reason = tidy_text(reason, give_a_reason);
    }
    refuse_if_in_file(course, act.whom, [](const Adjustment& own) { return own.attempt != 0; });
    return unless_repeated(course, act);
}

std::optional<Act> extend(const State& state, const std::string& key, const std::optional<std::string>& until,
                          const std::string& reason) {
    const std::optional<LatePolicy>& policy = state.course.adjustments.late;
    if (!policy) {
        refuse(
            "There is no deadline to extend. Give the assignment one, as \"due\" in the course's file or the "
            "adjustments.");
    }
    Act act{.kind = Act::Kind::extension, .whom = {key}, .reason = tidy_text(reason)};
    try {
        act.value = until ? end_of(*policy, *until) : "";
    } catch (const InputError& error) {
        refuse(error.what());
    }
    if (until && act.value.empty()) {
        refuse("Give a date such as 2025-10-12 23:59. To take an extension back, use Withdraw.");
    }
    return unless_repeated(state.course, act);
}

std::optional<Act> pick_program(const State& state, const Subject& subject, const std::string& file,
                                const std::string& reason) {
    Act act = act_on(state, Act::Kind::program, subject);
    refuse_if_in_file(state.course, act.whom,
                      [&](const Adjustment& own) { return own.picks.contains(subject.task); });
    act.value = file;
    act.reason = tidy_text(reason);
    return unless_repeated(state.course, act);
}

std::optional<Act> set_score(const State& state, const Subject& subject, std::optional<double> score,
                             const std::string& reason) {
    Act act = act_on(state, Act::Kind::score, subject);
    refuse_if_in_file(state.course, act.whom, [&](const Adjustment& own) {
        return own.score || own.task_scores.contains(subject.task);
    });
    if (const double most = task_named(state, subject.task).points; score && (*score < 0 || *score > most)) {
        refuse(fmt::format("The score of {} must be from 0 to {}.", subject.task, most));
    }
    act.value = score ? format_decimal(*score, 6) : "";
    act.reason = tidy_text(reason, score ? give_a_reason : "");
    // A mark that came later has put the same score in doubt.
    const Act* mark = state.course.latest(Act::Kind::mark, subject.key, subject.task);
    const Act* last = state.course.latest(Act::Kind::score, subject.key, subject.task);
    return score && mark != nullptr && last != nullptr && mark->number > last->number
               ? act
               : unless_repeated(state.course, act);
}

std::optional<Act> give_mark(const State& state, const Subject& subject, const Marking& marking) {
    Act act = act_on(state, Act::Kind::mark, subject);
    const TaskBrief& task = task_named(state, subject.task);
    const std::vector<RubricItem>& rubric = task.marking.rubric;
    if (task.has_program) {
        refuse(task.name + " is not marked by hand. Set its score on the student's page.");
    }
    for (const RubricItem& item : rubric) {
        act.items[item.name] = 0;
    }
    for (const auto& [name, given] : marking.items) {
        const auto item = std::ranges::find(rubric, name, &RubricItem::name);
        if (item == rubric.end()) {
            refuse(fmt::format("The rubric has no item {}; it has {}.", excerpt(name),
                               join(mapped(rubric, &RubricItem::name), ", ")));
        }
        if (given < std::min(item->points, 0.0) || given > std::max(item->points, 0.0)) {
            refuse(fmt::format("{} must be from 0 to {}.", name, item->points));
        }
        act.items[name] = given == 0 ? 0 : given / item->points;
    }
    act.reason = tidy_text(marking.comment);
    for (const LineNote& note : marking.notes) {
        act.notes.push_back({printable(note.file), note.line, tidy_text(note.text)});
    }
    std::optional<Act> made = unless_repeated(state.course, act);
    if (const Act* last = state.course.latest(Act::Kind::mark, subject.key, subject.task);
        made && marking.after && last != nullptr && last->number != *marking.after) {
        refuse(fmt::format("{} marked this at {}, so yours was not saved. To replace theirs, save again, or "
                           "give the API \"after\": {}.",
                           id_of(state.course, last->actor), course_time(state.course, last->time),
                           last->number),
               Refusal::Kind::conflict);
    }
    return made;
}

std::optional<Act> ask_for_regrade(const State& state, const std::string& key, const std::string& task,
                                   const std::string& text) {
    constexpr int most_requests = 20;
    if (shown_final(state, key) == nullptr) {
        refuse("You can ask for a regrade once your grade is published.", Refusal::Kind::closed);
    }
    Act act{.kind = Act::Kind::regrade,
            .whom = {key},
            .task = task_named(state, task).name,
            .reason = tidy_text(text, "Say what staff should look at.")};
    int earlier = 0;
    for (const auto& [request, answer] : regrades_in(state.course)) {
        earlier += request->actor == key ? 1 : 0;
        if (request->actor == key && request->task == task && request->reason == act.reason) {
            return std::nullopt;
        }
    }
    if (earlier >= most_requests) {
        refuse(fmt::format("You may ask {} times about one assignment.", most_requests),
               Refusal::Kind::too_often);
    }
    return act;
}

std::optional<Act> answer_regrade(const State& state, const std::string& request, const std::string& text) {
    for (const auto& [asked, answer] : regrades_in(state.course)) {
        if (asked->key != request) {
            continue;
        }
        const std::string words = tidy_text(text, "Write an answer; the student will read it.");
        if (answer != nullptr && answer->reason != words) {
            refuse(fmt::format("{} has answered that already, and yours was not sent.",
                               id_of(state.course, answer->actor)),
                   Refusal::Kind::conflict);
        }
        return answer != nullptr ? std::nullopt
                                 : std::optional(Act{.kind = Act::Kind::answer,
                                                     .whom = asked->whom,
                                                     .value = request,
                                                     .task = asked->task,
                                                     .reason = words});
    }
    refuse("There is no such request.");
}

std::optional<Act> publish(const State& state, bool is_published) {
    return state.course.is_published() == is_published
               ? std::nullopt
               : std::optional(Act{.kind = Act::Kind::publication, .value = is_published ? "published" : ""});
}

}  // namespace arbiter
