#include "harness/serve/routes.hpp"

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/course/lateness.hpp"
#include "harness/serve/pages.hpp"

namespace arbiter {

enum class Who { anyone, members, students, staff, instructors };
// An assignment's paths come after /assignments/NAME, which a course of one may leave out. An attempt's first
// star is its number.
enum class Scope { course, assignment, attempt };

namespace {

std::string value_in(const std::map<std::string, std::string>& values, const std::string& name) {
    return values.contains(name) ? values.at(name) : "";
}

// Nothing unless just one student on the roster has that id, in any letter case.
std::optional<Member> signed_on(const Course& course, const std::string& user) {
    std::vector<Member> found;
    for (const auto& [key, person] : course.people) {
        if (!person.has_left && std::ranges::count(person.aliases, lower_case(user), lower_case) > 0) {
            found.push_back({key, person.id, person.name, Role::student});
        }
    }
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

// The parts that stand for the pattern's stars.
std::optional<std::vector<std::string>> match(std::string_view pattern,
                                              const std::vector<std::string>& path) {
    const std::vector<std::string> wanted = split(pattern, '/');
    std::vector<std::string> parts;
    const bool fits = std::ranges::equal(wanted, path, [&](const std::string& own, const std::string& part) {
        return own == "*" ? !parts.emplace_back(part).empty() : own == part;
    });
    return fits ? std::optional(parts) : std::nullopt;
}

// Another student's is as good as none.
void find_attempt(Call& call) {
    call.attempt = parse_integer(call.parts.front()).value_or(0);
    for (const Assignment& assignment : call.syllabus->assignments) {
        const Books::Reader state = call.term.host(assignment).read();
        if (const auto attempt = state->course.attempts.find(call.attempt);
            attempt != state->course.attempts.end() &&
            (call.is_staff() || std::ranges::count(attempt->second.members, call.user.key) > 0)) {
            call.assignment = &assignment;
            return;
        }
    }
    throw not_found();
}

void refuse_before_opening(const Call& call) {
    const Books::Reader state = call.host().read();
    if (!state->course.people.contains(call.user.key)) {
        throw HttpError{503,
                        "This assignment does not have you on its roster yet. Try again, or tell staff."};
    }
    if (access_of(state->course, {}, present_time()) == Access::unopened) {
        throw HttpError{403, why_closed(state->course, {}, present_time())};
    }
}

HttpError error_for(const Refusal& refusal) {
    constexpr std::array<unsigned, 5> statuses{403, 429, 409, 400, 503};
    return {statuses.at(static_cast<std::size_t>(refusal.kind)), refusal.message};
}

}  // namespace

struct Routes::Route {
    std::string_view method;
    std::string_view path;
    Scope scope;
    Who who;
    HttpResponse (*handle)(const Call&);
};

Routes::Routes(Term& term, std::string user_header) : term_(term), user_header_(std::move(user_header)) {
    const std::string url = term.url();
    base_ = url.substr(std::min(url.find('/', url.find("//") + 2), url.size()));
}

// A proxy may or may not have taken the base off the path.
const Routes::Route* Routes::find_route(Call& call) const {
    using enum Scope;
    using enum Who;
    static const std::vector<Route> routes{
        {"GET", "/link/", course, anyone, show_link_form},
        {"POST", "/link/", course, anyone, open_link},
        {"GET", "/link/*", course, anyone, open_link},
        {"GET", "/", assignment, members, show_assignment},
        {"GET", "/", course, members, show_course},
        {"GET", "/libraries.js", course, staff, send_libraries},
        {"GET", "/people", course, staff, show_people},
        {"POST", "/renew", course, instructors, renew},
        {"GET", "/gradebook", course, staff, show_gradebook},
        {"GET", "/api/gradebook.csv", course, staff, send_gradebook},

        {"GET", "/attempts/*", attempt, members, show_attempt},
        {"GET", "/api/attempts/*", attempt, members, send_attempt},
        {"POST", "/attempts/*", attempt, students, hand_in_again},
        {"GET", "/attempts/*/files", attempt, staff, show_files},
        {"GET", "/attempts/*/file", attempt, staff, send_file},
        {"GET", "/attempts/*/marking/*", attempt, staff, show_to_mark},

        {"GET", "/kit.zip", assignment, members, send_kit},
        {"GET", "/ladder", assignment, members, show_ladder},
        {"GET", "/api/standings", assignment, members, send_standings},
        {"POST", "/attempts", assignment, students, hand_in},
        {"POST", "/api/attempts", assignment, students, hand_in},
        {"POST", "/choose", assignment, students, choose},
        {"GET", "/games/*", assignment, students, show_game},
        {"GET", "/play", assignment, students, play},
        {"POST", "/play", assignment, students, play},
        {"GET", "/grade", assignment, students, show_grade},
        {"GET", "/api/grade", assignment, students, send_grade},
        {"POST", "/regrades", assignment, students, ask_regrade},
        {"POST", "/api/regrades", assignment, students, ask_regrade},

        {"GET", "/students/*", assignment, staff, show_student},
        {"POST", "/extend", assignment, staff, extend_deadline},
        {"POST", "/pick", assignment, staff, pick_counting},
        {"POST", "/program", assignment, staff, pick_students_program},
        {"POST", "/score", assignment, staff, set_task_score},
        {"GET", "/marking/*", assignment, staff, show_marking},
        {"GET", "/marking/*/next", assignment, staff, show_next_to_mark},
        {"POST", "/marks", assignment, staff, mark},
        {"POST", "/api/marks", assignment, staff, mark},
        {"GET", "/regrades", assignment, staff, show_regrades},
        {"POST", "/answer", assignment, staff, answer_request},
        {"GET", "/similarity", assignment, staff, show_pairs},
        {"GET", "/similarity/*/*/*", assignment, staff, show_pair},
        {"GET", "/publish", assignment, staff, show_publishing},
        {"POST", "/grading", assignment, staff, grade_now},
        {"POST", "/publish", assignment, instructors, publish_grades},
        {"POST", "/api/publish", assignment, instructors, publish_grades},
        {"POST", "/withdraw", assignment, instructors, withdraw_grades},
    };
    const std::string& whole = call.request.path;
    std::vector<std::string> path =
        split(whole.substr((whole + "/").starts_with(base_ + "/") ? base_.size() : 0), '/');
    call.is_api = path.size() > 1 && path[1] == "api";
    const auto name = path.begin() + std::min<std::ptrdiff_t>(call.is_api ? 2 : 1, std::ssize(path));
    const bool is_named = path.end() - name >= 2 && *name == "assignments";
    if (is_named) {
        call.assignment = call.syllabus->find_assignment(name[1]);
        path.erase(name, name + 2);
    } else if (call.syllabus->is_single()) {
        call.assignment = call.syllabus->assignments.data();
    }
    path.resize(std::max<std::size_t>(path.size(), 2));
    for (const Route& route : routes) {
        const bool is_in_scope = route.scope == assignment ? call.assignment != nullptr : !is_named;
        if (const auto parts =
                is_in_scope && route.method == call.request.method ? match(route.path, path) : std::nullopt) {
            call.parts = *parts;
            call.assignment = route.scope == assignment ? call.assignment : nullptr;
            return &route;
        }
    }
    return nullptr;
}

std::optional<Member> Routes::user_of(const Call& call) const {
    const HttpRequest& request = call.request;
    const Books::Reader state = term_.books().read();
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
        return owner_of(words[1], course, *call.syllabus);
    }
    // A shared browser may have someone else's cookie. Staff are not on the roster, so they need theirs.
    std::optional<Member> member = owner_of(cookie, course, *call.syllabus);
    if (const std::optional<Member> student = user.empty() ? std::nullopt : signed_on(course, user);
        student || (!user.empty() && member && member->role == Role::student)) {
        member = student;
    }
    if (member && request.method != "GET" &&
        sha256(value_in(request.fields, "key")) != sha256(form_key(state.state, member->key))) {
        throw HttpError{403, "That form did not come from this server's own page. Load the page again."};
    }
    return member;
}

Call Routes::blank_call(const HttpRequest& request) {
    return {.request = request, .term = term_, .desk = desk_, .syllabus = term_.syllabus(), .base = base_};
}

const Routes::Route& Routes::let_in(Call& call) const {
    const Route* route = find_route(call);
    // An attempt is taken in while the config still loads, so that a restart makes nobody late.
    const bool waits = route == nullptr || route->handle != hand_in;
    if (waits && call.syllabus->is_single()) {
        term_.host(call.syllabus->assignments.front()).wait_until_open();
    }
    if (route != nullptr && route->who == Who::anyone) {
        return *route;
    }
    const std::optional<Member> user = user_of(call);
    if (!user) {
        throw HttpError{
            401,
            "Open the personal link that staff gave you. If it no longer works, ask them for a new one."};
    }
    call.user = *user;
    if (route == nullptr || (route->who >= Who::staff && !call.is_staff())) {
        throw route != nullptr && call.is_api ? HttpError{403, "That is for staff."} : not_found();
    }
    if (route->who == Who::students && call.is_staff()) {
        throw HttpError{403, "That is for students. Add a made-up one to the roster to try it."};
    }
    if (route->who == Who::instructors && user->role != Role::instructor) {
        throw HttpError{403, "That is for instructors."};
    }
    if (route->scope == Scope::attempt) {
        find_attempt(call);
    }
    if (waits && call.assignment != nullptr) {
        call.host().wait_until_open();
        call.is_staff() ? void() : refuse_before_opening(call);
    }
    return *route;
}

void Routes::admit(HttpRequest& request) try {
    Call call = blank_call(request);
    if (let_in(call).handle != hand_in) {
        request.body = call.is_api ? std::optional<std::string>("") : std::nullopt;
        return;
    }
    Host& host = call.host();
    if (host.is_open()) {
        host.check_may_hand_in(host.read()->course, call.user.key, present_time());
    }
    request.upload.emplace(host.folder() / drafts_folder, call.assignment->upload_limit);
} catch (const Refusal& refusal) {
    throw error_for(refusal);
}

HttpResponse Routes::answer(const HttpRequest& request) try {
    Call call = blank_call(request);
    const Route& route = let_in(call);
    const std::string body = request.body.value_or("");
    call.body = trim(body).empty() ? Json::object() : Json::parse(body, nullptr, false);
    if (!call.body.is_object()) {
        throw HttpError{400, "The body is not a JSON object."};
    }
    return route.handle(call);
} catch (const Refusal& refusal) {
    throw error_for(refusal);
} catch (const Unreadable& damage) {
    throw HttpError{503, fmt::format("The attempt cannot be read: {}.", damage.what())};
}

HttpResponse Routes::refusal(const HttpRequest& request, const HttpError& error) {
    Call call = blank_call(request);
    find_route(call);
    HttpResponse response =
        call.is_api ? as_json(0, Json{{"error", printable(error.message)}}.dump())
                    : call.page("serve_message.html",
                                {{"message", error.message}, {"is_refusal", request.method == "POST"}});
    response.status = error.status;
    if (error.status == 401) {
        response.headers["WWW-Authenticate"] = "Bearer";
    }
    return response;
}

}  // namespace arbiter
