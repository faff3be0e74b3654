// The class, one student, and what staff decide about them.

#include <ranges>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/page.hpp"
#include "harness/roster/cells.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/work.hpp"

namespace arbiter {
namespace {

std::string doubt_about(const Views& views, const Person& person, const Count& count) {
    return capitalised(count.attempt != nullptr ? views.lost_program(person.key, count)
                                                : why_work_may_be_theirs(views.course(), person));
}

Json student_row(const Views& views, const Person& person) {
    const Course& course = views.course();
    const Count count = which_counts(course, person.key);
    Json row = count.attempt != nullptr ? views.summary(*count.attempt, person.key)
                                        : Json{{"note", ""}, {"needs_a_look", false}};
    if (const std::string doubt = doubt_about(views, person, count); !doubt.empty()) {
        row.update({{"note", doubt}, {"needs_a_look", true}});
    }
    row.update({{"id", person.id},
                {"address", url_escaped(person.id)},
                {"name", person.name},
                {"team", count.attempt != nullptr ? count.attempt->team : person.team},
                {"attempts", course.attempts_of(person.key).size()},
                {"cost", cost_of(standing_of(course, person, count.attempt))}});
    return row;
}

Json class_view(const Views& views) {
    constexpr std::size_t most_listed = 30;
    const Course& course = views.course();
    const State& state = views.state();
    Json view = views.dates({});
    view.update({{"problems", mapped(state.problems, [](const auto& problem) { return problem.second; })},
                 {"warnings", state.setting.warnings},
                 {"config_time", course_time(course, state.config_time)},
                 {"is_published", course.is_published()},
                 {"waiting", std::ranges::count(regrades_in(course), nullptr, &Regrade::answer)},
                 {"log", log_of(course, "")},
                 {"missing", Json::array()},
                 {"looks", Json::array()},
                 {"queue", Json::array()},
                 {"scripts", {"table.js"}}});
    for (const TaskBrief& task :
         state.setting.tasks | std::views::filter(std::not_fn(&TaskBrief::has_program))) {
        view["to_mark"].push_back({{"name", task.name}, {"address", url_escaped(task.name)}});
    }
    const std::vector<std::int64_t> ungraded = ungraded_attempts(views.board());
    std::set<std::int64_t> queued(ungraded.begin(), ungraded.end());
    const std::vector<const Person*> people = course.enrolled();
    for (const Person* person : people) {
        Json row = student_row(views, *person);
        if (!row.contains("number")) {
            view["missing"].push_back(person->id);
        } else if (row["state"] != "done") {
            queued.insert(row["number"].get<std::int64_t>());
        }
        if (row["needs_a_look"] == true) {
            view["looks"].push_back(row);
        }
        view["students"].push_back(std::move(row));
    }
    for (const std::int64_t number : queued | std::views::take(most_listed)) {
        const Attempt& attempt = course.attempts.at(number);
        view["queue"].push_back(views.summary(attempt, attempt.sender));
    }
    view.update({{"handed_in", people.size() - view["missing"].size()},
                 {"enrolled", people.size()},
                 {"queued", queued.size()}});
    return view;
}

Json task_view(const Views& views, const std::string& key, const Attempt* counted, const TaskBrief& task) {
    const Course& course = views.course();
    const Act* score = course.latest(Act::Kind::score, key, task.name);
    const Act* mark = views.mark_of(key, counted, task.name);
    const Picks picks = counted != nullptr ? picks_for(course, *counted) : Picks();
    const Act* program = course.latest(Act::Kind::program, key, task.name);
    return {{"task", task.name},
            {"address", url_escaped(task.name)},
            {"most", format_decimal(task.points, 2)},
            {"has_program", task.has_program && counted != nullptr},
            {"can_be_marked", !task.has_program && counted != nullptr},
            {"mark", mark != nullptr ? score_words(mark_from(*mark, task).score, task.points) : ""},
            {"score", score != nullptr ? score->value : ""},
            {"reason", score != nullptr ? score->reason : ""},
            {"program", picks.contains(task.name) ? join(picks.at(task.name), " ") : ""},
            {"is_picked_here", program != nullptr && !program->value.empty()}};
}

Json student_view(const Views& views, const std::string& key) {
    const Course& course = views.course();
    const Person& person = course.people.at(key);
    const Count count = which_counts(course, key);
    const std::vector<std::string> team = course.team_of(person);
    const auto in_file = course.adjustments.students.find(key);
    const Act* extension = course.latest(Act::Kind::extension, key);
    Json view = views.dates(team);
    view.update({{"id", person.id},
                 {"name", person.name},
                 {"team", team.size() > 1 ? ids_of(course, team) : ""},
                 {"attempts", views.attempts(key)},
                 {"counted", count.attempt != nullptr ? count.attempt->number : 0},
                 {"has_attempts", count.attempt != nullptr},
                 {"why", std::array{"staff picked it", "the student chose it",
                                    "it is the last that is on time", "it is the last, and none is on time"}
                             .at(static_cast<std::size_t>(count.why))},
                 {"is_picked", count.why == Count::Why::picked},
                 {"is_extended", extension != nullptr && !extension->value.empty()},
                 {"cost", cost_of(standing_of(course, person))},
                 {"in_file", in_file != course.adjustments.students.end() ? in_file->second.reason : ""},
                 {"doubt", doubt_about(views, person, count)},
                 {"regrades", views.regrades(key)},
                 {"log", log_of(course, key)},
                 {"scripts", {"replay.js"}}});
    for (const TaskBrief& task : views.state().setting.tasks) {
        view["tasks"].push_back(task_view(views, key, count.attempt, task));
    }
    if (const Finals& finals = views.state().finals; finals.people.contains(key)) {
        view["final"] = {{"time", course_time(course, finals.time)},
                         {"is_current", finals.stamp == finals_stamp(views.state())},
                         {"is_shown", shown_final(views.state(), key) != nullptr},
                         {"note", finals.people.at(key).score ? "" : finals.people.at(key).note}};
        view["streams"]["feedback"] = load_final_pages(views.board(), key).staffs;
    }
    return view;
}

std::string page_of_student(const Call& call) {
    return call.at() + "/students/" + url_escaped(call.field("student"));
}

std::optional<double> score_in_form(const Call& call) {
    const std::optional<double> score = decimal_in(call.field("score"));
    if (!score) {
        throw HttpError{400, "Give the score as a number."};
    }
    return score;
}

}  // namespace

HttpResponse show_class(const Call& call) {
    Json view = class_view(Views(call.host()));
    return call.page("serve_staff.html", std::move(view));
}

HttpResponse show_student(const Call& call) {
    const std::string key = call.student(call.parts.front());
    Json view = student_view(Views(call.host()), key);
    const OpenedWork work(call, view["counted"]);
    view["files"] = work.submission().files;
    return call.page("serve_student.html", std::move(view));
}

HttpResponse extend_deadline(const Call& call) {
    const std::string key = call.student(call.field("student"));
    const auto until = call.field("withdraw").empty() ? std::optional(call.field("until")) : std::nullopt;
    const bool is_new = call.host().act(
        call.user.key, [&](const State& state) { return extend(state, key, until, call.field("reason")); });
    const Books::Reader state = call.host().read();
    const Course& course = state->course;
    return call.done(
        fmt::format("{} The deadline that applies is {}.{}",
                    !is_new ? "That was so already, and nothing changed."
                    : until ? "The extension is given."
                            : "The extension is withdrawn.",
                    course_time(course, deadline_of(course, course.team_of(course.people.at(key))).value()),
                    until && course.is_published()
                        ? " The grades are published, so the class may have seen the hidden suites."
                        : ""),
        page_of_student(call));
}

HttpResponse pick_counting(const Call& call) {
    const std::string key = call.student(call.field("student"));
    const std::int64_t number = parse_integer(call.field("attempt")).value_or(-1);
    return call.act(
        [&](const State& state) { return pick_attempt(state, key, number, call.field("reason")); },
        number == 0 ? "It is left to the rule which attempt counts." : "That attempt counts now.",
        page_of_student(call));
}

HttpResponse pick_students_program(const Call& call) {
    const Subject subject = subject_of(call);
    const std::string file = call.field("withdraw").empty() ? call.field("file") : "";
    return call.act(
        [&](const State& state) { return pick_program(state, subject, file, call.field("reason")); },
        file.empty() ? "Staff's pick of the program is withdrawn." : file + " is graded as the program.",
        page_of_student(call));
}

HttpResponse set_task_score(const Call& call) {
    const Subject subject = subject_of(call);
    const std::optional<double> score = call.field("withdraw").empty() ? score_in_form(call) : std::nullopt;
    return call.act(
        [&](const State& state) { return set_score(state, subject, score, call.field("reason")); },
        score ? fmt::format("The score of {} is set to {}.", subject.task, *score)
              : fmt::format("{} gets what it earns again.", subject.task),
        page_of_student(call));
}

HttpResponse show_regrades(const Call& call) {
    Json view{{"regrades", Views(call.host()).regrades("")}};
    return call.page("serve_regrades.html", std::move(view));
}

// The answer is checked first, so that one which cannot be sent changes no score.
HttpResponse answer_request(const Call& call) {
    const auto answer = [&](const State& state) {
        return answer_regrade(state, call.field("request"), call.field("text"));
    };
    const std::optional<Subject> subject =
        trim(call.field("score")).empty() ? std::nullopt : std::optional(subject_of(call));
    const std::scoped_lock writing(call.host().write_mutex());
    if (subject && answer(call.host().read().state)) {
        call.host().act(call.user.key, [&](const State& state) {
            return set_score(state, *subject, score_in_form(call), call.field("text"));
        });
    }
    return call.act(answer, subject ? "The score is set, and the answer is sent." : "The answer is sent.",
                    call.at() + "/regrades");
}

}  // namespace arbiter
