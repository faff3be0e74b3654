#pragma once

// Who may ask for what, and the answers.

#include <nlohmann/json_fwd.hpp>

#include "harness/host/host.hpp"
#include "harness/serve/http.hpp"

namespace arbiter {

class Routes final : public Site {
public:
    // A proxy names the user in `user_header`, if there is one.
    Routes(Host& host, std::string user_header) : host_(host), user_header_(std::move(user_header)) {}

    void admit(HttpRequest& request) override;
    HttpResponse answer(const HttpRequest& request) override;
    HttpResponse refusal(const HttpRequest& request, const HttpError& error) override;

private:
    enum class Who { anyone, members, students, staff };
    struct Call;
    struct Route;

    static const Route* route_of(const HttpRequest& request);
    Call call_of(const HttpRequest& request) const;
    std::string user_of(const HttpRequest& request) const;
    std::string student_in(const Call& call) const;
    HttpResponse page(const std::string& key, const std::string& form, nlohmann::json view) const;
    HttpResponse workers_page(const PageRequest& request, const std::string& form);

    HttpResponse show_link_form(const Call& call);
    HttpResponse open_link(const Call& call);
    HttpResponse show_home(const Call& call);
    HttpResponse send_kit(const Call& call);
    HttpResponse hand_in(const Call& call);
    HttpResponse pick_program(const Call& call);
    HttpResponse show_attempt(const Call& call);
    HttpResponse send_attempt(const Call& call);
    HttpResponse choose(const Call& call);
    HttpResponse show_ladder(const Call& call);
    HttpResponse send_standings(const Call& call);
    HttpResponse show_game(const Call& call);
    HttpResponse play(const Call& call);
    HttpResponse extend(const Call& call);
    HttpResponse renew(const Call& call);

    Host& host_;
    std::string user_header_;
    std::mutex asking_mutex_;
    std::multiset<std::string> asking_;  // those who wait for the worker
};

}  // namespace arbiter
