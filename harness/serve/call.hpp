#pragma once

// A request that has been let in, and the ways to answer it.

#include <nlohmann/json.hpp>

#include "harness/host/term.hpp"
#include "harness/serve/http.hpp"

namespace arbiter {

using Json = nlohmann::json;

// What is remembered between requests, and may be lost.
class Desk {
public:
    // For the next page that this person sees.
    void leave_notice(const std::string& key, const std::string& words);
    std::string take_notice(const std::string& key);

    // A marker has one piece of work open at a time, for ten minutes. These two return another who has it.
    std::string claim(const std::string& key, const std::string& work);
    std::string other_claimant(const std::string& key, const std::string& work);

    // Held while a person's request waits for a worker. Throws HttpError if they hold too many.
    std::shared_ptr<void> take_turn(const std::string& key);

    // Held while an attempt is unpacked, which may take much memory.
    std::mutex unpacking;

private:
    std::mutex mutex_;
    std::map<std::string, std::string> notices_;
    std::map<std::string, std::pair<std::string, Duration>> claims_;  // by marker
    std::multiset<std::string> waiting_;
};

struct Call {
    const HttpRequest& request;
    Term& term;
    Desk& desk;
    std::shared_ptr<const Syllabus> syllabus;
    std::string base;  // the path of --url
    Member user;       // with no key where the route is open to anyone
    const Assignment* assignment = nullptr;
    std::int64_t attempt = 0;        // that the path names
    std::vector<std::string> parts;  // of the path, where the route has a star
    Json body;                       // of a request to the API
    bool is_api = false;

    bool is_staff() const { return user.role != Role::student; }
    Host& host() const { return term.host(*assignment); }
    // Where the pages of an assignment are.
    std::string at(const Assignment& which) const;
    std::string at() const { return at(*assignment); }

    // From the query, a form or the API's body. It is empty if it is not there.
    std::string field(const std::string& name) const;
    // The key of the student with this id. Throws HttpError.
    std::string student(const std::string& id) const;

    // No reader may be held. `view` may have "scripts", and HTML for the template's streams in "streams".
    HttpResponse page(const std::string& form, Json view) const;
    // Sends a browser on to a page that says these words. The API gets them with this status.
    HttpResponse done(const std::string& words, const std::string& path, unsigned status = 200) const;
    // Records the act, if there is one, and says which it was.
    HttpResponse act(const Books::Decide& decide, const std::string& words, const std::string& path,
                     unsigned status = 200) const;
};

// A page of another site cannot know it, so it cannot make a browser send a form.
std::string form_key(const State& state, const std::string& key);

HttpResponse as_json(unsigned status, const std::string& text);
HttpResponse redirect_to(const std::string& url);
HttpError not_found();

}  // namespace arbiter
