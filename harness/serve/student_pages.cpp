// Handing in, feedback, and the published grade.

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/page.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/views.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

Json home_view(const Call& call) {
    const Views views(call.host());
    const Course& course = views.course();
    const Setting& setting = views.state().setting;
    const std::string& key = call.user.key;
    const Person& person = course.people.at(key);
    const std::vector<std::string> team = course.team_of(person);
    const Count count = which_counts(course, key);
    const Final* grade = shown_final(views.state(), key);
    const bool is_on_time = days_late_at(course, team, present_time()) == 0;
    const Attempt next{.members = team, .time = present_time()};
    Json view = views.dates(team);
    view.update({{"streams", {{"statement", setting.statement}}},
                 {"has_statement", !setting.statement.empty()},
                 {"environment", join(setting.environment, "; ")},
                 {"kit", !setting.kit.empty()},
                 {"team", team.size() > 1 ? ids_of(course, team) : ""},
                 {"url", call.term.url() + "/api" + call.at().substr(call.base.size())},
                 {"largest", format_bytes(call.assignment->upload_limit)},
                 {"hourly", call.term.attempts_an_hour()},
                 {"attempts", views.attempts(key)},
                 {"has_attempts", count.attempt != nullptr},
                 {"has_chosen", count.why == Count::Why::chosen},
                 {"is_picked", count.why == Count::Why::picked},
                 {"can_choose", count.why != Count::Why::picked && is_on_time && view["is_open"] == true},
                 {"cost", cost_of(standing_of(course, person))},
                 {"next_cost", is_on_time ? "" : cost_of(standing_of(course, person, &next))},
                 {"next_counts", count.why == Count::Why::last},
                 {"lost_program", views.lost_program(key, count)},
                 {"grade", grade != nullptr ? score_words(grade->score, grade->max_score) : ""},
                 {"awaits_grade", grade == nullptr && course.is_published() && view["is_closed"] == true},
                 {"seed", std::to_string(wall_clock().count())},
                 {"opponents", setting.opponents},
                 {"seats", mapped(all_seats(setting.seats), [](Seat seat) { return name_of(seat); })},
                 {"is_solo", setting.seats == 1},
                 {"has_game", !setting.opponents.empty()}});
    return view;
}

HttpResponse answer_upload(const Call& call, const std::function<Files()>& files) {
    const auto [number, is_new] = call.host().hand_in(call.user.key, files, !call.is_api);
    return call.is_api
               ? as_json(201, Json{{"attempt", number}}.dump())
               : call.done(
                     is_new ? "" : "You had just handed in the same files, so this is still that attempt.",
                     fmt::format("{}/attempts/{}", call.base, number));
}

// A student's grade follows a change within moments.
const Final& grade_for(const Call& call, std::optional<Views>& views) {
    const bool is_published = call.host().read()->course.is_published();
    const bool was_shown = shown_final(call.host().read().state, call.user.key) != nullptr;
    if (is_published && was_shown && call.is_api) {
        const auto turn = call.desk.take_turn(call.user.key);
        call.host().wait_for_finals(std::chrono::seconds(20));
    }
    const Final* grade = shown_final(views.emplace(call.host()).state(), call.user.key);
    if (grade == nullptr) {
        throw HttpError{404, "Your grade is not published yet."};
    }
    return *grade;
}

}  // namespace

HttpResponse show_assignment(const Call& call) {
    if (call.is_staff()) {
        return show_class(call);
    }
    Json view = home_view(call);
    if (const Books::Reader state = call.term.books().read(); state->tokens.contains(call.user.key)) {
        view["token"] = state->tokens.at(call.user.key);
    }
    return call.page("serve_home.html", std::move(view));
}

HttpResponse send_kit(const Call& call) {
    std::string kit = call.host().read()->setting.kit;
    if (kit.empty()) {
        throw not_found();
    }
    return {
        200, "application/zip", std::move(kit), {{"Content-Disposition", "attachment; filename=kit.zip"}}};
}

HttpResponse hand_in(const Call& call) {
    const UploadFile& upload = call.request.upload.value();
    upload.check();
    return answer_upload(call, [&] { return upload.files(); });
}

// With the student's word on which file is the program.
HttpResponse hand_in_again(const Call& call) {
    std::string picks;
    for (const auto& [task, rivals] :
         load_grade(call.host().board(), call.attempt).value_or(Grade()).rivals) {
        const std::string file = call.field("program " + task);
        picks += std::ranges::count(rivals, file) > 0 ? fmt::format("{}: {}\n", task, file) : "";
    }
    if (picks.empty()) {
        throw HttpError{400, "Pick one of the programs that the attempt's page offers."};
    }
    return answer_upload(call, [&] {
        Files files = Ledger::connect(call.host().folder()).files_of(call.attempt);
        files[picks_file] = picks + files[picks_file];
        return files;
    });
}

HttpResponse show_attempt(const Call& call) {
    Json view;
    {
        const Views views(call.host());
        const Course& course = views.course();
        const Attempt& attempt = course.attempts.at(call.attempt);
        const Person& owner = course.people.at(call.is_staff() ? attempt.sender : call.user.key);
        const Count count = which_counts(course, owner.key);
        view = views.summary(attempt, owner.key);
        view.update({{"counts", count.attempt == &attempt},
                     {"counted", count.place + 1},
                     {"total", course.attempts_of(owner.key).size()},
                     {"cost", cost_of(standing_of(course, owner, &attempt))},
                     {"student", url_escaped(owner.id)},
                     {"scripts", {"replay.js"}}});
        if (view["state"] == "done") {
            const Feedback feedback = load_feedback(views.board(), attempt.number);
            view["streams"]["feedback"] = feedback.page;
            view["message"] = !feedback.page.empty() ? ""
                                                     : view["note"].get<std::string>() +
                                                           (call.is_staff() ? " " + feedback.result : "");
            for (const auto& [task, files] :
                 call.is_staff() ? Picks() : load_grade(views.board(), attempt.number).value().rivals) {
                view["choices"].push_back({{"task", task}, {"files", files}});
                view["has_choices"] = true;
            }
        } else {
            view["message"] = fmt::format(
                "It is safely handed in, and {}. This page shows its feedback once that is ready.",
                view["state"].get<std::string>());
        }
    }
    const bool is_done = view["state"] == "done";
    HttpResponse response = call.page("serve_attempt.html", std::move(view));
    if (!is_done) {
        response.headers["Refresh"] = "1";
    }
    return response;
}

HttpResponse send_attempt(const Call& call) {
    using Ordered = nlohmann::ordered_json;
    const Views views(call.host());
    const Course& course = views.course();
    const Attempt& attempt = course.attempts.at(call.attempt);
    const std::optional<Grade> grade = load_grade(views.board(), attempt.number);
    const Person& owner = course.people.at(call.is_staff() ? attempt.sender : call.user.key);
    Ordered answer{{"state", views.state_of(attempt, grade)},
                   {"counts", which_counts(course, owner.key).attempt == &attempt},
                   {"result", nullptr}};
    if (answer["state"] == "done") {
        // A judge error's message is about our machine.
        const std::string result = load_feedback(views.board(), attempt.number).result;
        answer["result"] = grade->has_failed ? Ordered{{"status", "judge_error"},
                                                       {"message", call.is_staff() ? result : grade->note},
                                                       {"score", nullptr}}
                                             : Ordered::parse(result);
        answer["result"].update(Ordered{{"id", owner.id},
                                        {"name", owner.name},
                                        {"submitted", format_timestamp(attempt.time.value())},
                                        {"late", is_late(course, attempt)},
                                        {"group", attempt.team}});
    }
    return as_json(200, answer.dump());
}

HttpResponse choose(const Call& call) {
    const std::int64_t number = parse_integer(call.field("attempt")).value_or(-1);
    return call.act(
        [&](const State& state) {
            if (number != 0 && std::ranges::count(state.course.attempts_of(call.user.key), number) == 0) {
                throw not_found();
            }
            return choose_attempt(state, call.user.key, number);
        },
        number == 0 ? "Your latest attempt counts again." : "That attempt counts now.", call.at() + "/");
}

HttpResponse show_grade(const Call& call) {
    std::optional<Views> views;
    const Final& grade = grade_for(call, views);
    Json view{{"grade", score_words(grade.score, grade.max_score)},
              {"is_whole", grade.is_whole},
              {"is_changing", views->state().finals.stamp != finals_stamp(views->state())},
              {"tasks", mapped(views->state().setting.tasks, &TaskBrief::name)},
              {"regrades", views->regrades(call.user.key)},
              {"streams", {{"feedback", load_final_pages(views->board(), call.user.key).students.page}}},
              {"scripts", {"replay.js"}}};
    for (const Change& change : grade.changes) {
        view["changes"].push_back({{"time", course_time(views->course(), change.time)},
                                   {"before", format_decimal(change.before, 2)},
                                   {"reason", change.reason}});
    }
    views.reset();
    return call.page("serve_grade.html", std::move(view));
}

HttpResponse send_grade(const Call& call) {
    std::optional<Views> views;
    const Final& grade = grade_for(call, views);
    auto result =
        nlohmann::ordered_json::parse(load_final_pages(views->board(), call.user.key).students.result);
    result["changes"] = nlohmann::ordered_json::array();
    for (const Change& change : grade.changes) {
        result["changes"].push_back(
            {{"time", format_timestamp(change.time)}, {"before", change.before}, {"reason", change.reason}});
    }
    return as_json(200, result.dump());
}

HttpResponse ask_regrade(const Call& call) {
    return call.act(
        [&](const State& state) {
            return ask_for_regrade(state, call.user.key, call.field("task"), call.field("text"));
        },
        "Your request is sent. The answer will be on this page.", call.at() + "/grade", 201);
}

}  // namespace arbiter
