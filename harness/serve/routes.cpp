#include "harness/serve/routes.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/report/page.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/serve/views.hpp"

namespace arbiter {
namespace {

std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
    return values.contains(name) ? values.at(name) : "";
}

// A page of another site cannot know it, so it cannot make a browser send a form.
std::string form_key(const Host::State& state, const std::string& key) {
    return state.tokens.contains(key) ? sha256("form " + state.tokens.at(key)).substr(0, 32) : new_secret();
}

// A browser sends one host's cookies to all its ports, so each server has a name of its own.
std::string cookie_name(const Course& course) {
    return "arbiter-" + sha256("cookie " + course.secret).substr(0, 12);
}

// Empty unless just one student on the roster has that id, in any letter case.
std::string signed_on(const Course& course, const std::string& user) {
    std::vector<std::string> keys;
    for (const auto& [key, person] : course.people) {
        if (!person.has_left && std::ranges::count(person.aliases, lower_case(user), lower_case) > 0) {
            keys.push_back(key);
        }
    }
    return keys.size() == 1 ? keys.front() : "";
}

HttpResponse as_json(unsigned status, const std::string& text) {
    return {status, "application/json", text + "\n"};
}

// Users' text is escaped, so only a template can have written "<script>".
HttpResponse as_page(const std::string& html) {
    const std::string nonce = new_secret();
    return {200,
            "text/html; charset=utf-8",
            replace_all(html, "<script>", "<script nonce=\"" + nonce + "\">"),
            {{"Content-Security-Policy", "default-src 'none'; script-src 'nonce-" + nonce +
                                             "'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
                                             "form-action 'self'; frame-ancestors 'none'"}}};
}

HttpResponse redirect_to(const std::string& url) {
    return {.status = 303, .headers = {{"Location", url}}};
}

HttpError not_found() {
    return {404, "There is no such page."};
}

// Another student's is as good as none.
const Attempt& attempt_for(const Course& course, const std::string& key, const std::string& number) {
    const auto attempt = course.attempts.find(parse_integer(number).value_or(0));
    if (attempt == course.attempts.end() ||
        (key != staff_key && std::ranges::count(attempt->second.members, key) == 0)) {
        throw not_found();
    }
    return attempt->second;
}

HttpError error_for(const Refusal& refusal) {
    return {refusal.kind == Refusal::Kind::too_often ? 429U : 403U, refusal.message};
}

}  // namespace

struct Routes::Route {
    std::string_view method;
    std::string_view path;  // one that ends in a star takes any last part
    Who who;
    HttpResponse (Routes::*handle)(const Call&);
};

struct Routes::Call {
    const HttpRequest& request;
    const Route& route;
    std::string key;   // the caller's
    std::string part;  // for the star
};

std::string Routes::user_of(const HttpRequest& request) const {
    const Host::Reader state = host_.read();
    const Course& course = state->course;
    const std::string bearer = value_in(request.headers, "authorization");
    const std::string cookie = value_in(request.cookies, cookie_name(course));
    const std::string user = user_header_.empty() ? "" : value_in(request.headers, lower_case(user_header_));
    // A proxy and we could each go by another of two values.
    if ((bearer + cookie + user).find(value_separator) != std::string::npos) {
        throw HttpError{400, "The request says more than once who it is from."};
    }
    if (const std::vector<std::string> words = split_words(bearer);
        words.size() == 2 && lower_case(words[0]) == "bearer") {
        return owner_of(course, words[1]);
    }
    // A shared browser may have someone else's cookie. Staff are not on the roster, so they need theirs.
    std::string key = owner_of(course, cookie);
    if (!user.empty()) {
        const std::string student = signed_on(course, user);
        key = student.empty() && key == staff_key ? key : student;
    }
    if (!key.empty() && request.method != "GET" &&
        sha256(value_in(request.fields, "key")) != sha256(form_key(state.state, key))) {
        throw HttpError{403, "That form did not come from this server's own page. Load the page again."};
    }
    return key;
}

const Routes::Route* Routes::route_of(const HttpRequest& request) {
    static const std::vector<Route> routes{
        {"GET", "/link/", Who::anyone, &Routes::show_link_form},
        {"POST", "/link/", Who::anyone, &Routes::open_link},
        {"GET", "/link/*", Who::anyone, &Routes::open_link},
        {"GET", "/", Who::members, &Routes::show_home},
        {"GET", "/kit.zip", Who::members, &Routes::send_kit},
        {"GET", "/attempts/*", Who::members, &Routes::show_attempt},
        {"GET", "/ladder", Who::members, &Routes::show_ladder},
        {"GET", "/games/*", Who::students, &Routes::show_game},
        {"POST", "/attempts", Who::students, &Routes::hand_in},
        {"POST", "/attempts/*", Who::students, &Routes::pick_program},
        {"POST", "/choose", Who::students, &Routes::choose},
        {"POST", "/play", Who::students, &Routes::play},
        {"POST", "/extend", Who::staff, &Routes::extend},
        {"POST", "/renew", Who::staff, &Routes::renew},
        {"POST", "/api/attempts", Who::students, &Routes::hand_in},
        {"GET", "/api/attempts/*", Who::members, &Routes::send_attempt},
        {"GET", "/api/standings", Who::members, &Routes::send_standings},
    };
    const std::size_t slash = request.path.rfind('/') + 1;
    const auto route = std::ranges::find_if(routes, [&](const Route& each) {
        return each.method == request.method &&
               (each.path == request.path || each.path == request.path.substr(0, slash) + "*");
    });
    return route == routes.end() ? nullptr : &*route;
}

Routes::Call Routes::call_of(const HttpRequest& request) const {
    const Route* route = route_of(request);
    // An attempt is taken in while the config still loads, so that a restart makes nobody late.
    if (route == nullptr || route->handle != &Routes::hand_in) {
        host_.wait_until_open();
    }
    const bool is_open = route != nullptr && route->who == Who::anyone;
    const std::string key = is_open ? "" : user_of(request);
    if (key.empty() && !is_open) {
        throw HttpError{
            401,
            "Open the personal link that staff gave you. If it no longer works, ask them for a new one."};
    }
    if (route == nullptr || (route->who == Who::staff && key != staff_key)) {
        throw not_found();
    }
    if (route->who == Who::students && key == staff_key) {
        throw HttpError{403, "That is for students. Add yourself to the roster to try it."};
    }
    return {request, *route, key, request.path.substr(request.path.rfind('/') + 1)};
}

void Routes::admit(HttpRequest& request) try {
    if (const Call call = call_of(request); call.route.handle == &Routes::hand_in) {
        host_.check_rate(host_.read()->course, call.key);
        request.upload.emplace(host_.folder() / drafts_folder);
    }
} catch (const Refusal& refusal) {
    throw error_for(refusal);
}

HttpResponse Routes::answer(const HttpRequest& request) try {
    const Call call = call_of(request);
    return (this->*call.route.handle)(call);
} catch (const Refusal& refusal) {
    throw error_for(refusal);
}

HttpResponse Routes::refusal(const HttpRequest& request, const HttpError& error) {
    HttpResponse response = request.path.starts_with("/api/")
                                ? as_json(0, nlohmann::json{{"error", printable(error.message)}}.dump())
                                : page("", "serve_message.html", {{"message", error.message}});
    response.status = error.status;
    if (error.status == 401) {
        response.headers["WWW-Authenticate"] = "Bearer";
    }
    return response;
}

HttpResponse Routes::page(const std::string& key, const std::string& form, nlohmann::json view) const {
    Page page{
        .title = "Arbiter", .body = form, .scripts = {view.value("script", "table.js")}, .has_forms = true};
    if (!key.empty()) {
        const Host::Reader state = host_.read();
        page.title = state->setting.identity.title;
        view.update({{"key", form_key(state.state, key)}, {"has_ladder", state->setting.has_ladder}});
    }
    view["title"] = page.title;
    page.streams["feedback"] = [feedback = view.value("feedback", "")](std::ostream& out) {
        out << feedback;
    };
    std::ostringstream html;
    write_page(page, view, html);
    return as_page(html.str());
}

HttpResponse Routes::workers_page(const PageRequest& request, const std::string& form) {
    constexpr std::size_t most_at_once = 3;
    std::unique_lock lock(asking_mutex_);
    if (asking_.count(request.person) >= most_at_once) {
        throw HttpError{429, "Your last requests are still being worked on."};
    }
    const std::shared_ptr<void> place(nullptr,
                                      [this, own = asking_.insert(request.person)](void* /*nothing*/) {
                                          const std::scoped_lock leaving(asking_mutex_);
                                          asking_.erase(own);
                                      });
    lock.unlock();
    const PageAnswer answer = host_.ask_worker(request).value_or(
        PageAnswer{503, "The server is too busy for that now; try again later."});
    if (answer.status != 200) {
        throw HttpError{answer.status, answer.text};
    }
    nlohmann::json view = nlohmann::json::parse(answer.text);
    view["script"] = "replay.js";
    return page(request.person, form, view);
}

std::string Routes::student_in(const Call& call) const {
    const Host::Reader state = host_.read();
    const std::vector<const Person*> people = state->course.enrolled();
    const auto person = std::ranges::find(people, value_in(call.request.fields, "student"), &Person::id);
    if (person == people.end()) {
        throw HttpError{400, "The roster has no such student."};
    }
    return (*person)->key;
}

HttpResponse Routes::show_link_form(const Call& /*call*/) {
    return page("", "serve_link.html", {{"script", "link.js"}});
}

HttpResponse Routes::open_link(const Call& call) {
    const Host::Reader state = host_.read();
    const std::string token = call.part.empty() ? value_in(call.request.fields, "token") : call.part;
    if (owner_of(state->course, token).empty()) {
        throw HttpError{401, "This link does not work. Ask staff for a new one."};
    }
    HttpResponse response = redirect_to("/");
    response.headers["Set-Cookie"] =
        fmt::format("{}={}; Path=/; Max-Age=15552000; HttpOnly; SameSite=Lax{}", cookie_name(state->course),
                    token, host_.options().url.starts_with("https:") ? "; Secure" : "");
    return response;
}

HttpResponse Routes::show_home(const Call& call) {
    const bool is_staff = call.key == staff_key;
    nlohmann::json view = is_staff ? Views(host_).staff() : Views(host_).home(call.key);
    return page(call.key, is_staff ? "serve_staff.html" : "serve_home.html", std::move(view));
}

HttpResponse Routes::send_kit(const Call& /*call*/) {
    std::string kit = host_.read()->setting.kit;
    if (kit.empty()) {
        throw not_found();
    }
    return {
        200, "application/zip", std::move(kit), {{"Content-Disposition", "attachment; filename=kit.zip"}}};
}

HttpResponse Routes::hand_in(const Call& call) {
    const Spool& upload = call.request.upload.value();
    upload.check();
    const std::int64_t number = host_.hand_in(call.key, [&] { return upload.files(); });
    return call.request.path == "/attempts" ? redirect_to(fmt::format("/attempts/{}", number))
                                            : as_json(201, nlohmann::json{{"attempt", number}}.dump());
}

HttpResponse Routes::pick_program(const Call& call) {
    const std::int64_t number = attempt_for(host_.read()->course, call.key, call.part).number;
    std::string picks;
    for (const auto& [task, rivals] : load_grade(host_.board(), number).value_or(Grade()).rivals) {
        const std::string file = value_in(call.request.fields, "program " + task);
        picks += std::ranges::count(rivals, file) > 0 ? fmt::format("{}: {}\n", task, file) : "";
    }
    if (picks.empty()) {
        throw HttpError{400, "Pick one of the programs that the attempt's page offers."};
    }
    return redirect_to(fmt::format("/attempts/{}", host_.hand_in(call.key, [&] {
        Files files = Ledger::connect(host_.folder()).files_of(number);
        files[picks_file] = picks + files[picks_file];
        return files;
    })));
}

HttpResponse Routes::show_attempt(const Call& call) {
    nlohmann::json view = [&] {
        const Views views(host_);
        return views.attempt(attempt_for(views.course(), call.key, call.part), call.key);
    }();
    const bool is_done = view["state"] == "done";
    view["script"] = "replay.js";
    HttpResponse response = page(call.key, "serve_attempt.html", std::move(view));
    if (!is_done) {
        response.headers["Refresh"] = "1";
    }
    return response;
}

HttpResponse Routes::send_attempt(const Call& call) {
    const Views views(host_);
    return as_json(200, views.result(attempt_for(views.course(), call.key, call.part), call.key));
}

HttpResponse Routes::choose(const Call& call) {
    const std::string number = value_in(call.request.fields, "attempt");
    const std::int64_t attempt =
        number == "0" ? 0 : attempt_for(host_.read()->course, call.key, number).number;
    host_.choose(call.key, attempt);
    return redirect_to("/");
}

HttpResponse Routes::show_ladder(const Call& call) {
    if (!host_.read()->setting.has_ladder) {
        throw not_found();
    }
    nlohmann::json view = Views(host_).ladder(call.key);
    return page(call.key, "serve_ladder.html", std::move(view));
}

HttpResponse Routes::send_standings(const Call& call) {
    std::ostringstream text;
    write_standings_json(Views(host_).standings(call.key), text);
    return as_json(200, text.str());
}

HttpResponse Routes::show_game(const Call& call) {
    const std::int64_t game = parse_integer(call.part).value_or(0);
    if (game <= 0) {
        throw not_found();
    }
    return workers_page({call.key, game}, "serve_game.html");
}

HttpResponse Routes::play(const Call& call) {
    if (host_.read()->setting.opponents.empty()) {
        throw not_found();
    }
    return workers_page({.person = call.key, .form = call.request.fields}, "serve_play.html");
}

HttpResponse Routes::extend(const Call& call) {
    const std::string date = value_in(call.request.fields, "until");
    const std::optional<LatePolicy> policy = host_.read()->course.adjustments.late;
    std::string until;
    try {
        until = policy ? end_of(*policy, date) : "";
    } catch (const InputError& error) {
        throw HttpError{400, error.what()};
    }
    if (until.empty() && !date.empty()) {
        throw HttpError{400, policy ? "Give a date such as 2025-10-12 23:59."
                                    : "There is no deadline to extend; give the server --adjustments."};
    }
    host_.extend(student_in(call), until);
    return redirect_to("/");
}

HttpResponse Routes::renew(const Call& call) {
    const std::string link = host_.renew_link(student_in(call));
    return page(call.key, "serve_message.html",
                {{"message", "The old link of " + value_in(call.request.fields, "student") +
                                 " no longer works. The new one is:"},
                 {"code", link}});
}

}  // namespace arbiter
