// Links, and the pages of the course as a whole.

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/page.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/views.hpp"

namespace arbiter {
namespace {

Json assignment_row(const Call& call, const Assignment& assignment) {
    const Host& host = call.term.host(assignment);
    const Views views(host);
    const Course& course = views.course();
    const auto person = course.people.find(call.user.key);
    Json row = views.dates(person != course.people.end() ? course.team_of(person->second)
                                                         : std::vector<std::string>());
    const bool can_be_seen =
        host.is_open() && (call.is_staff() || row["is_open"] == true || row["is_closed"] == true);
    row.update({{"name", can_be_seen ? views.state().setting.identity.title : assignment.name},
                {"link", can_be_seen ? call.at(assignment) + "/" : ""}});
    if (call.is_staff()) {
        const auto has_handed_in = [&](const Person* one) { return !course.attempts_of(one->key).empty(); };
        const std::vector<const Person*> people = course.enrolled();
        const auto waiting = std::ranges::count(regrades_in(course), nullptr, &Regrade::answer);
        row["status"] =
            fmt::format("{} of {} have handed in{}{}", std::ranges::count_if(people, has_handed_in),
                        people.size(), course.is_published() ? "; published" : "",
                        waiting > 0 ? "; " + count_of(waiting, "regrade request") : "");
        for (const auto& [where, problem] : views.state().problems) {
            row["faults"].push_back(problem);
        }
    } else if (const Final* grade =
                   person != course.people.end() ? shown_final(views.state(), call.user.key) : nullptr) {
        row["grade"] = score_words(grade->score, grade->max_score);
    } else if (can_be_seen) {
        const auto count = std::ssize(course.attempts_of(call.user.key));
        row["status"] = count == 0 ? "Nothing handed in" : count_of(count, "attempt");
    }
    return row;
}

}  // namespace

std::string cookie_name(const Course& course) {
    return "arbiter-" + sha256("cookie " + course.secret).substr(0, 12);
}

HttpResponse show_link_form(const Call& call) {
    return call.page("serve_link.html", {{"scripts", {"link.js"}}});
}

HttpResponse open_link(const Call& call) {
    const Books::Reader state = call.term.books().read();
    const std::string token = call.parts.empty() ? call.field("token") : call.parts.front();
    if (!owner_of(token, state->course, *call.syllabus)) {
        throw HttpError{401, "This link does not work. Ask staff for a new one."};
    }
    HttpResponse response = redirect_to(call.base + "/");
    response.headers["Set-Cookie"] =
        fmt::format("{}={}; Path={}/; Max-Age=15552000; HttpOnly; SameSite=Lax{}", cookie_name(state->course),
                    token, call.base, call.term.url().starts_with("https:") ? "; Secure" : "");
    return response;
}

HttpResponse show_course(const Call& call) {
    Json view{{"zone", call.syllabus->zone}};
    for (const Assignment& assignment : call.syllabus->assignments) {
        view["assignments"].push_back(assignment_row(call, assignment));
    }
    for (const auto& [where, problem] :
         call.is_staff() ? call.term.books().read()->problems : decltype(State::problems)()) {
        view["problems"].push_back(problem);
    }
    return call.page("serve_course.html", std::move(view));
}

HttpResponse show_people(const Call& call) {
    Json view{{"scripts", {"table.js"}}};
    {
        const Books::Reader state = call.term.books().read();
        const auto add = [&](const Member& one) {
            // Only an instructor gets the form, and it holds nothing from which a token follows.
            view["people"].push_back(
                {{"id", one.id},
                 {"name", one.name},
                 {"role", std::array{"student", "TA", "instructor"}.at(static_cast<std::size_t>(one.role))},
                 {"old", state->tokens.contains(one.key) ? sha256(state->tokens.at(one.key)) : ""}});
        };
        std::ranges::for_each(call.syllabus->staff, add);
        for (const Person* person : state->course.enrolled()) {
            add({person->key, person->id, person->name, Role::student});
        }
        view["log"] = log_of(state->course, "");
    }
    return call.page("serve_people.html", std::move(view));
}

// Sent again, the form shows the link that it made.
HttpResponse renew(const Call& call) {
    const std::string id = call.field("student");
    const auto staff = std::ranges::find(call.syllabus->staff, id, &Member::id);
    const std::string key = staff != call.syllabus->staff.end() ? staff->key : call.student(id);
    Books& books = call.term.books();
    books.renew_link(call.user.key, key, call.field("old"));
    call.term.give_links();
    const std::string link = link_of(call.term.url(), key, books.read()->tokens.at(key));
    return call.page(
        "serve_message.html",
        {{"message", "The old link of " + id + " no longer works. The new one is:"}, {"code", link}});
}

HttpResponse send_libraries(const Call& /*call*/) {
    return {200,
            "text/javascript",
            read_file(data_directory() / "highlight.js") + "\n;" + read_file(data_directory() / "diff.js"),
            {{"Cache-Control", "private, max-age=604800"}}};
}

}  // namespace arbiter
