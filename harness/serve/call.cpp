#include "harness/serve/call.hpp"

#include <sstream>

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/report/page.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {

void Desk::leave_notice(const std::string& key, const std::string& words) {
    const std::scoped_lock lock(mutex_);
    notices_[key] = words;
}

std::string Desk::take_notice(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto notice = notices_.extract(key);
    return notice ? notice.mapped() : "";
}

std::string Desk::other_claimant(const std::string& key, const std::string& work) {
    const std::scoped_lock lock(mutex_);
    const auto other = std::ranges::find_if(claims_, [&](const auto& claim) {
        return claim.first != key && claim.second.first == work && wall_clock() < claim.second.second;
    });
    return other == claims_.end() ? "" : other->first;
}

std::string Desk::claim(const std::string& key, const std::string& work) {
    {
        const std::scoped_lock lock(mutex_);
        claims_[key] = {work, wall_clock() + std::chrono::minutes(10)};
    }
    return other_claimant(key, work);
}

std::shared_ptr<void> Desk::take_turn(const std::string& key) {
    constexpr std::size_t most_at_once = 3;
    const std::scoped_lock lock(mutex_);
    if (waiting_.count(key) >= most_at_once) {
        throw HttpError{429, "Your last requests are still being worked on."};
    }
    return {nullptr, [this, own = waiting_.insert(key)](void* /*nothing*/) {
                const std::scoped_lock leaving(mutex_);
                waiting_.erase(own);
            }};
}

std::string Call::at(const Assignment& which) const {
    return syllabus->is_single() ? base : base + "/assignments/" + which.name;
}

std::string Call::field(const std::string& name) const {
    if (body.contains(name)) {
        return body[name].is_string() ? body[name].get<std::string>()
               : body[name].is_null() ? ""
                                      : body[name].dump();
    }
    return request.fields.contains(name) ? request.fields.at(name) : "";
}

std::string Call::student(const std::string& id) const {
    const Books::Reader state = assignment != nullptr ? host().read() : term.books().read();
    for (const auto& [key, person] : state->course.people) {
        if (person.id == id && !person.has_left) {
            return key;
        }
    }
    throw HttpError{request.method == "GET" ? 404U : 400U, "The roster has no student " + excerpt(id) + "."};
}

HttpResponse Call::page(const std::string& form, Json view) const {
    Page page{.title = "Arbiter",
              .body = form,
              .scripts = view.value("scripts", std::vector<std::string>()),
              .loads_scripts = true,
              .has_forms = true};
    view["base"] = base;
    if (!user.key.empty()) {
        view.update({{"key", form_key(term.books().read().state, user.key)},
                     {"course", page.title = syllabus->title},
                     {"notice", desk.take_notice(user.key)},
                     {"is_staff", is_staff()},
                     {"is_instructor", user.role == Role::instructor},
                     {"user", user.name.empty() ? user.id : user.name}});
    }
    if (const Assignment* own = syllabus->is_single() ? syllabus->assignments.data() : assignment;
        own != nullptr && !user.key.empty()) {
        const Books::Reader state = term.host(*own).read();
        page.title = state->setting.identity.title;
        view.update({{"at", at(*own)}, {"assignment", own->name}, {"has_ladder", state->setting.has_ladder}});
    }
    view["title"] = page.title;
    const Json streams = std::exchange(view["streams"], {});
    for (const char* name : {"feedback", "statement", "rows"}) {
        page.streams[name] = [&streams, name](std::ostream& out) {
            out << (streams.is_null() ? "" : streams.value(name, ""));
        };
    }
    std::ostringstream html;
    write_page(page, view, html);
    // Users' text is escaped, so only a template can have written these.
    const std::string nonce = new_secret();
    const std::string opening = "<script nonce=\"" + nonce + "\"";
    return {200,
            "text/html; charset=utf-8",
            replace_all(replace_all(std::move(html).str(), "<script>", opening + ">"),
                        "<script src=", opening + " src="),
            {{"Content-Security-Policy",
              "default-src 'none'; script-src 'nonce-" + nonce +
                  "'; style-src 'unsafe-inline'; img-src data: 'self'; frame-src 'self'; base-uri 'none'; "
                  "form-action 'self'; frame-ancestors 'none'"}}};
}

HttpResponse Call::done(const std::string& words, const std::string& path, unsigned status) const {
    if (is_api) {
        return as_json(status, Json{{"message", printable(words)}}.dump());
    }
    desk.leave_notice(user.key, words);
    return redirect_to(path);
}

HttpResponse Call::act(const Books::Decide& decide, const std::string& words, const std::string& path,
                       unsigned status) const {
    return done(host().act(user.key, decide) ? words : "That was so already, and nothing changed.", path,
                status);
}

std::string form_key(const State& state, const std::string& key) {
    return state.tokens.contains(key) ? sha256("form " + state.tokens.at(key)).substr(0, 32) : new_secret();
}

HttpResponse as_json(unsigned status, const std::string& text) {
    return {status, "application/json", text + "\n"};
}

HttpResponse redirect_to(const std::string& url) {
    return {.status = 303, .headers = {{"Location", url}}};
}

HttpError not_found() {
    return {404, "There is no such page."};
}

}  // namespace arbiter
