#include "harness/serve/routes.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/report/page.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/serve/hand_play.hpp"
#include "harness/serve/views.hpp"

namespace arbiter {
namespace {

std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
    return values.contains(name) ? values.at(name) : "";
}

// A page of another site cannot know it, so it cannot make a browser send a form.
std::string form_key(const std::string& token) {
    return sha256("form " + token).substr(0, 32);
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

}  // namespace

struct Routes::Route {
    std::string_view method;
    std::string_view path;  // one that ends in a star takes any last part
    Who who;
    void (Routes::*handle)(const Call&);
};

struct Routes::Call {
    const HttpRequest& request;
    Route route;
    std::string id;
    std::string part;  // for the star
    Reply reply;
};

// A browser sends one host's cookies to all its ports, so each server has a name of its own.
std::string Routes::cookie_name() const {
    return "arbiter-" + sha256("cookie " + course_.ledger.secret()).substr(0, 12);
}

std::string Routes::user_of(const HttpRequest& request) const {
    const Ledger& ledger = course_.ledger;
    const std::string& header = course_.options.user_header;
    const std::string bearer = value_in(request.headers, "authorization");
    const std::string cookie = value_in(request.cookies, cookie_name());
    const std::string user = header.empty() ? "" : value_in(request.headers, lower_case(header));
    // A proxy and we could each go by another of two values.
    if ((bearer + cookie + user).find(value_separator) != std::string::npos) {
        throw HttpError{400, "The request says more than once who it is from."};
    }
    if (const std::vector<std::string> words = split_words(bearer);
        words.size() == 2 && lower_case(words[0]) == "bearer") {
        return ledger.owner_of(words[1]);
    }
    // A shared browser may have someone else's cookie. Staff are not on the roster, so they need theirs.
    std::string id = ledger.owner_of(cookie);
    if (const auto& aliases = course_.setting->aliases; !user.empty()) {
        id = aliases.contains(lower_case(user)) ? aliases.at(lower_case(user)) : id == staff_id ? id : "";
    }
    if (!id.empty() && request.method != "GET" &&
        sha256(value_in(request.fields, "key")) != sha256(form_key(ledger.token_of(id)))) {
        throw HttpError{403, "That form did not come from this server's own page. Load the page again."};
    }
    return id;
}

Routes::Call Routes::call_of(const HttpRequest& request) const {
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
    const std::string id = route != routes.end() && route->who == Who::anyone ? "" : user_of(request);
    if (id.empty() && (route == routes.end() || route->who != Who::anyone)) {
        throw HttpError{
            401,
            "Open the personal link that staff gave you. If it no longer works, ask them for a new one."};
    }
    if (route == routes.end() || (route->who == Who::staff && id != staff_id)) {
        throw not_found();
    }
    if (route->who == Who::students && id == staff_id) {
        throw HttpError{403, "That is for students. Add yourself to the roster to try it."};
    }
    return {request, *route, id, request.path.substr(slash)};
}

void Routes::check_rate(const std::string& id) const {
    constexpr std::time_t hour = 3600;
    const std::vector<const Upload*> attempts = course_.ledger.attempts_of(id);
    const int most = course_.options.attempts_an_hour;
    if (const std::time_t wait = std::ssize(attempts) < most
                                     ? 0
                                     : attempts[attempts.size() - most]->time + hour - std::time(nullptr);
        wait > 0) {
        throw HttpError{429, fmt::format("You may hand in {} an hour. Try again in {}.",
                                         count_of(most, "attempt"), count_of(wait / 60 + 1, "minute"))};
    }
}

void Routes::admit(HttpRequest& request) {
    if (const Call call = call_of(request); call.route.handle == &Routes::hand_in) {
        check_rate(call.id);
        request.uploads = course_.ledger.upload_folder();
    }
}

void Routes::answer(const HttpRequest& request, const Reply& reply) {
    Call call = call_of(request);
    call.reply = reply;
    (this->*call.route.handle)(call);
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

HttpResponse Routes::page(const std::string& id, const std::string& form, nlohmann::json view) const {
    const Setting& setting = *course_.setting;
    const std::string title = id.empty() ? "Arbiter" : setting.config.title;
    view.update({{"title", title},
                 {"key", id.empty() ? "" : form_key(course_.ledger.token_of(id))},
                 {"has_ladder", !id.empty() && setting.ladder_task() != nullptr}});
    std::ostringstream html;
    write_page({.title = title,
                .body = form,
                .scripts = {view.contains("replay")     ? "replay.js"
                            : form == "serve_link.html" ? "link.js"
                                                        : "table.js"},
                .has_forms = true},
               view, html);
    return as_page(html.str());
}

void Routes::page_later(const Call& call, const std::string& form,
                        const std::function<nlohmann::json()>& view) {
    if (!helped_.insert(call.id).second) {
        throw HttpError{429, "Your last request is still being worked on."};
    }
    errands_.push_back(
        {[view] { return embed_json(view()); },
         [this, form, id = call.id, reply = call.reply](bool worked, const std::string& bytes) {
             helped_.erase(id);
             reply(worked ? page(id, form, nlohmann::json::parse(bytes)) : refusal({}, {400, bytes}));
         }});
}

void Routes::advance() {
    helpers_.collect();
    for (; helpers_.has_room() && !errands_.empty(); errands_.pop_front()) {
        helpers_.start(errands_.front());
    }
}

const Upload& Routes::attempt_in(const Call& call) const {
    const Upload* attempt = course_.ledger.find(parse_integer(call.part).value_or(0));
    if (attempt == nullptr ||
        (call.id != staff_id && std::ranges::count(course_.ledger.attempts_of(call.id), attempt) == 0)) {
        throw not_found();
    }
    return *attempt;
}

const std::string& Routes::student_in(const Call& call) const {
    const auto person = course_.setting->people.find(value_in(call.request.fields, "student"));
    if (person == course_.setting->people.end()) {
        throw HttpError{400, "The roster has no such student."};
    }
    return person->first;
}

void Routes::show_link_form(const Call& call) {
    call.reply(page("", "serve_link.html", nlohmann::json::object()));
}

void Routes::open_link(const Call& call) {
    const std::string token = call.part.empty() ? value_in(call.request.fields, "token") : call.part;
    if (course_.ledger.owner_of(token).empty()) {
        throw HttpError{401, "This link does not work. Ask staff for a new one."};
    }
    HttpResponse response = redirect_to("/");
    response.headers["Set-Cookie"] =
        fmt::format("{}={}; Path=/; Max-Age=15552000; HttpOnly; SameSite=Lax{}", cookie_name(), token,
                    course_.options.url.starts_with("https:") ? "; Secure" : "");
    call.reply(response);
}

void Routes::show_home(const Call& call) {
    const bool is_staff = call.id == staff_id;
    call.reply(page(call.id, is_staff ? "serve_staff.html" : "serve_home.html",
                    is_staff ? staff_view(course_) : home_view(course_, call.id)));
}

void Routes::send_kit(const Call& call) {
    if (course_.setting->kit.empty()) {
        throw not_found();
    }
    call.reply({200,
                "application/zip",
                course_.setting->kit,
                {{"Content-Disposition", "attachment; filename=kit.zip"}}});
}

void Routes::hand_in(const Call& call) {
    check_rate(call.id);
    if (call.request.files == 0) {
        throw HttpError{
            400, "No file was sent. Send each as a part named \"file\", as curl's -F file=@player.py does."};
    }
    const Upload& attempt = course_.ledger.add(call.id, call.request.uploads);
    course_.queue.add(attempt);
    call.reply(call.request.path == "/attempts"
                   ? redirect_to(fmt::format("/attempts/{}", attempt.number))
                   : as_json(201, nlohmann::json{{"attempt", attempt.number}}.dump()));
}

void Routes::show_attempt(const Call& call) {
    const Upload& attempt = attempt_in(call);
    const std::string_view state = course_.queue.state_of(attempt);
    if (const fs::path feedback = course_.ledger.folder_of(attempt.number) / "feedback.html";
        state == "done" && fs::exists(feedback)) {
        const std::string menu =
            render_template("serve_menu.html", {{"has_ladder", course_.setting->ladder_task() != nullptr}});
        call.reply(as_page(replace_all(read_file(feedback), "<body>\n", "<body>\n" + menu)));
        return;
    }
    HttpResponse response =
        page(call.id, "serve_message.html",
             {{"message", state == "done" ? attempt.grade.value().note
                                          : fmt::format("Attempt {} is safely handed in, and {}. This page "
                                                        "shows its feedback once that is ready.",
                                                        attempt.number, state)}});
    if (state != "done") {
        response.headers["Refresh"] = "1";
    }
    call.reply(response);
}

void Routes::send_attempt(const Call& call) {
    const Upload& attempt = attempt_in(call);
    const std::string_view state = course_.queue.state_of(attempt);
    nlohmann::ordered_json answer{{"state", state}, {"result", nullptr}};
    if (const fs::path result = course_.ledger.folder_of(attempt.number) / "result.json"; state == "done") {
        // A judge error's message is about our machine.
        answer["result"] =
            !attempt.grade.value().digest.empty() || (call.id == staff_id && fs::exists(result))
                ? nlohmann::ordered_json::parse(read_file(result))
                : nlohmann::ordered_json{
                      {"status", "judge_error"}, {"message", attempt.grade->note}, {"score", nullptr}};
        answer["result"]["id"] = call.id == staff_id ? attempt.student : call.id;
    }
    call.reply(as_json(200, answer.dump()));
}

void Routes::choose(const Call& call) {
    Call chosen = call;
    chosen.part = value_in(call.request.fields, "attempt");
    course_.ledger.choose(call.id, chosen.part == "0" ? 0 : attempt_in(chosen).number);
    course_.recount(call.id);
    call.reply(redirect_to("/"));
}

void Routes::show_ladder(const Call& call) {
    if (course_.setting->ladder_task() == nullptr) {
        throw not_found();
    }
    call.reply(page(call.id, "serve_ladder.html", ladder_view(course_, call.id)));
}

void Routes::send_standings(const Call& call) {
    std::ostringstream text;
    write_standings_json(standings_for(course_, call.id), text);
    call.reply(as_json(200, text.str()));
}

void Routes::show_game(const Call& call) {
    for (const Upload* attempt : course_.ledger.attempts_of(call.id)) {
        const std::string player = std::to_string(attempt->number);
        const std::vector<LadderGame>& games = course_.ladder.games_of(player);
        if (const auto game =
                std::ranges::find(games, parse_integer(call.part).value_or(0), &LadderGame::number);
            game != games.end()) {
            page_later(call, "serve_game.html",
                       [this, record = course_.ladder.record_of(game->number, player),
                        opponent = course_.ladder.name_of(game->opponent)] {
                           return ladder_game_view(*course_.setting, record, opponent);
                       });
            return;
        }
    }
    throw not_found();
}

void Routes::play(const Call& call) {
    if (course_.setting->game_task() == nullptr) {
        throw not_found();
    }
    page_later(call, "serve_play.html", [this, id = call.id, form = call.request.fields] {
        return play_by_form(course_.options, course_.ledger, id, form);
    });
}

void Routes::extend(const Call& call) {
    const std::string date = value_in(call.request.fields, "until");
    const auto& deadlines = course_.setting->deadlines;
    std::string until;
    try {
        until = deadlines ? deadlines->end_of(date) : "";
    } catch (const InputError& error) {
        throw HttpError{400, error.what()};
    }
    if (until.empty() && !date.empty()) {
        throw HttpError{400, deadlines ? "Give a date such as 2025-10-12 23:59."
                                       : "There is no deadline to extend; give the server --adjustments."};
    }
    course_.ledger.extend(student_in(call), until);
    course_.recount(student_in(call));
    call.reply(redirect_to("/"));
}

void Routes::renew(const Call& call) {
    const std::string& id = student_in(call);
    course_.ledger.renew_link(id);
    call.reply(page(call.id, "serve_message.html",
                    {{"message", "The old link of " + id + " no longer works. The new one is:"},
                     {"code", course_.ledger.link_of(id)}}));
}

}  // namespace arbiter
