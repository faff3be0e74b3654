// Publishing, and the gradebook.

#include <sstream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/csv_writer.hpp"
#include "harness/report/lms_sheet.hpp"
#include "harness/report/page.hpp"
#include "harness/report/text_format.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/views.hpp"

namespace arbiter {
namespace {

// As far as the visible suites and the marks tell.
std::string why_no_score(const Views& views, const Person& person) {
    const Count count = which_counts(views.course(), person.key);
    const CourseStanding standing = standing_of(views.course(), person, count.attempt);
    std::vector<std::string> causes;
    for (const TaskBrief& task :
         count.attempt == nullptr || standing.override_score ? Briefs() : views.state().setting.tasks) {
        const Act* mark = views.mark_of(person.key, count.attempt, task.name);
        const Act* score = views.course().latest(Act::Kind::score, person.key, task.name);
        if (!task.has_program && (mark == nullptr || !mark_from(*mark, task).score) &&
            !standing.task_scores.contains(task.name) && (score == nullptr || score->value.empty())) {
            causes.push_back(task.name + " is not marked");
        }
    }
    if (const Json own =
            count.attempt != nullptr ? views.summary(*count.attempt, person.key) : Json::object();
        own.value("needs_a_look", false)) {
        causes.push_back(own["note"]);
    }
    return join(causes, "; ");
}

Json publishing_view(const Views& views) {
    const State& state = views.state();
    const Course& course = state.course;
    const bool is_current = state.finals.stamp == finals_stamp(state);
    const Act* request = course.latest(Act::Kind::grading);
    const std::set<std::string> still_open = with_running_extension(course, present_time());
    Json view{
        {"is_published", course.is_published()},
        {"is_current", is_current},
        {"is_early", days_late_at(course, {}, present_time()) == 0 && deadline_of(course, {})},
        {"is_running", !is_current && (course.is_published() ||
                                       (request != nullptr && request->number > state.finals.last_act))},
        {"graded_at", state.finals.stamp.empty() ? "" : course_time(course, state.finals.time)},
        {"problem", state.problems.contains("finals")   ? state.problems.at("finals")
                    : state.problems.contains("config") ? state.problems.at("config")
                                                        : ""},
        {"unscored", Json::array()},
        {"extended", Json::array()}};
    int shown = 0;
    int absent = 0;
    const std::vector<const Person*> people = course.enrolled();
    for (const Person* person : people) {
        const auto grade = state.finals.people.find(person->key);
        const bool is_graded = is_current && grade != state.finals.people.end();
        const std::string why = !is_graded            ? why_no_score(views, *person)
                                : grade->second.score ? ""
                                                      : grade->second.note;
        const Json who{{"id", person->id}, {"address", url_escaped(person->id)}};
        if (still_open.contains(person->key)) {
            view["extended"].emplace_back(who)["until"] =
                course_time(course, deadline_of(course, course.team_of(*person)).value());
        } else if (!why.empty()) {
            view["unscored"].emplace_back(who)["why"] = why;
        }
        shown += is_graded && grade->second.is_shown ? 1 : 0;
        absent += course.attempts_of(person->key).empty() && !still_open.contains(person->key) ? 1 : 0;
    }
    view.update({{"shown", shown},
                 {"absent", absent > 0 ? count_of(absent, "student") : ""},
                 {"enrolled", people.size()},
                 {"has_extended", !still_open.empty()}});
    return view;
}

struct Column {
    const Assignment* assignment = nullptr;
    std::string title;
    double weight = 0;
    double max_score = 0;
    bool is_current = true;
    std::map<std::string, double> scores;  // those that students are shown, by their keys
};

struct TermGrades {
    std::vector<Person> people;
    std::vector<Column> columns;
    Documents documents;
    double weights = 0;

    // Of the assignments that have a score; and whether those are all.
    std::pair<double, bool> total_of(const std::string& key) const {
        double total = 0;
        bool is_whole = true;
        for (const Column& column : columns) {
            const auto score = column.scores.find(key);
            is_whole =
                is_whole && (column.assignment->weight == 0 ||
                             (score != column.scores.end() && (column.max_score > 0 || column.weight == 0)));
            total += score != column.scores.end() && column.max_score > 0
                         ? column.weight * score->second / column.max_score
                         : 0;
        }
        return {round_points(total), is_whole};
    }

    Mark mark_of(const std::string& key, const Column* column) const {
        if (column != nullptr) {
            return {
                .score = column->scores.contains(key) ? std::optional(column->scores.at(key)) : std::nullopt,
                .max_score = column->max_score};
        }
        const auto [total, is_whole] = total_of(key);
        return {.score = is_whole ? std::optional(total) : std::nullopt, .max_score = weights};
    }
};

TermGrades grades_of_term(const Call& call) {
    TermGrades grades;
    {
        const Books::Reader state = call.term.books().read();
        grades.documents = state->course.documents;
        for (const Person* person : state->course.enrolled()) {
            grades.people.push_back(*person);
        }
    }
    for (const Assignment& assignment : call.syllabus->assignments) {
        const Host& host = call.term.host(assignment);
        if (const bool is_published = host.read()->course.is_published(); is_published) {
            host.wait_until_open();
        }
        const Books::Reader state = host.read();
        const double points = points_of(state->setting.tasks);
        Column& column = grades.columns.emplace_back(
            Column{&assignment, state->setting.identity.title, assignment.weight.value_or(points), points});
        grades.weights += column.weight;
        if (state->course.is_published()) {
            column.is_current = state->finals.stamp == finals_stamp(state.state);
            for (const auto& [key, grade] : state->finals.people) {
                if (grade.is_shown) {
                    column.scores.emplace_hint(column.scores.end(), key, grade.score.value());
                    column.max_score = grade.max_score;
                }
            }
        }
    }
    return grades;
}

void write_plain(const TermGrades& grades, std::ostream& out) {
    CsvWriter csv(out);
    csv.text("id").text("name");
    for (const Column& column : grades.columns) {
        csv.text(column.assignment->name);
    }
    csv.text("total").end_row();
    for (const Person& person : grades.people) {
        csv.text(person.id).text(person.name);
        for (const Column& column : grades.columns) {
            csv.number(grades.mark_of(person.key, &column).score);
        }
        csv.number(grades.mark_of(person.key, nullptr).score).end_row();
    }
}

void write_import(const Call& call, const TermGrades& grades, std::ostream& out) try {
    const std::string name =
        call.syllabus->is_single() ? call.syllabus->assignments.front().name : call.field("assignment");
    const auto found =
        std::ranges::find(grades.columns, name, [](const Column& column) { return column.assignment->name; });
    if (!name.empty() && found == grades.columns.end()) {
        throw InputError("there is no assignment {}", excerpt(name));
    }
    const Column* column = name.empty() ? nullptr : &*found;
    GradeList list{.title = column != nullptr ? column->title : call.syllabus->title,
                   .documents = grades.documents};
    for (const Person& person : grades.people) {
        const bool is_absent =
            column != nullptr &&
            call.term.host(*column->assignment).read()->course.attempts_of(person.key).empty();
        const Mark mark = grades.mark_of(person.key, column);
        list.students.push_back({person.id,
                                 {},
                                 {.name = person.name,
                                  .absent = is_absent && mark.score == 0,
                                  .roster_lines = person.roster_lines},
                                 mark});
    }
    const std::optional<double> out_of = parse_number(call.field("out-of"));
    write_for_lms(
        call.field("format"), std::move(list),
        {.column = call.field("column"), .all_rows = true, .out_of = out_of > 0 ? out_of : std::nullopt},
        out);
} catch (const InputError& error) {
    throw HttpError{400, capitalised(replace_all(replace_all(error.what(), "--column", "\"column\""),
                                                 "--out-of", "\"out-of\"")) +
                             "."};
}

}  // namespace

HttpResponse show_publishing(const Call& call) {
    Json view = publishing_view(Views(call.host()));
    const bool is_running = view["is_running"] == true && view["problem"].get<std::string>().empty();
    HttpResponse response = call.page("serve_publish.html", std::move(view));
    if (is_running) {
        response.headers["Refresh"] = "2";
    }
    return response;
}

HttpResponse grade_now(const Call& call) {
    return call.act(
        [](const State& state) {
            const Act* last = state.course.latest(Act::Kind::grading);
            return last != nullptr && last->number > state.finals.last_act &&
                           !state.problems.contains("finals")
                       ? std::nullopt
                       : std::optional(Act{.kind = Act::Kind::grading});
        },
        "The hidden suites are being graded. Students see nothing of that until it is published.",
        call.at() + "/publish");
}

HttpResponse publish_grades(const Call& call) {
    return call.act([](const State& state) { return publish(state, true); },
                    "The assignment is closed. Each student sees their grade once it is final.",
                    call.at() + "/publish", 202);
}

HttpResponse withdraw_grades(const Call& call) {
    return call.act([](const State& state) { return publish(state, false); },
                    "The grades are taken back, and the assignment is open or closed by its dates.",
                    call.at() + "/publish");
}

// The rows are many, and are written without a template.
HttpResponse show_gradebook(const Call& call) {
    const TermGrades grades = grades_of_term(call);
    Json view{{"weights", format_decimal(grades.weights, 2)}, {"scripts", {"table.js"}}};
    for (const Column& column : grades.columns) {
        view["columns"].push_back({{"name", column.assignment->name},
                                   {"most", format_decimal(column.max_score, 2)},
                                   {"weight", format_decimal(column.weight, 2)},
                                   {"is_changing", !column.is_current}});
    }
    std::string rows;
    for (const Person& person : grades.people) {
        rows += fmt::format(R"(<tr><th scope="row">{} <bdi class="quiet">{}</bdi></th>)",
                            html_escaped(person.id), html_escaped(person.name));
        for (const Column& column : grades.columns) {
            const Mark mark = grades.mark_of(person.key, &column);
            const std::string score = mark.score ? format_score(mark) : "";
            rows += fmt::format(R"(<td class="number" data-value="{}"><a href="{}/students/{}">{}</a></td>)",
                                score, call.at(*column.assignment), url_escaped(person.id),
                                mark.score ? score : "–");
        }
        const auto [total, is_whole] = grades.total_of(person.key);
        rows +=
            fmt::format(R"(<td class="number" data-value="{0}">{1}{0}{2}</td></tr>)",
                        format_score({.score = total, .max_score = grades.weights}),
                        is_whole ? "<b>" : "<span class=\"quiet\">", is_whole ? "</b>" : " so far</span>");
    }
    view["streams"]["rows"] = std::move(rows);
    return call.page("serve_gradebook.html", std::move(view));
}

// An export never holds a grade that is about to change.
HttpResponse send_gradebook(const Call& call) {
    for (const Column& column : grades_of_term(call).columns) {
        if (!column.is_current) {
            call.term.host(*column.assignment).wait_for_finals(std::chrono::seconds(45));
        }
    }
    const TermGrades grades = grades_of_term(call);
    if (const auto column = std::ranges::find(grades.columns, false, &Column::is_current);
        column != grades.columns.end()) {
        throw HttpError{
            503,
            fmt::format("The grades of {} are being worked out; its page for publishing says how that goes.",
                        column->assignment->name)};
    }
    std::ostringstream text;
    call.field("format").empty() || call.field("format") == "csv" ? write_plain(grades, text)
                                                                  : write_import(call, grades, text);
    return {200,
            "text/csv",
            std::move(text).str(),
            {{"Content-Disposition", "attachment; filename=gradebook.csv"}}};
}

}  // namespace arbiter
