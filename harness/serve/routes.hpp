#pragma once

// Who may ask for what, and the answers.

#include <deque>
#include <nlohmann/json_fwd.hpp>

#include "harness/serve/course.hpp"
#include "harness/serve/http.hpp"

namespace arbiter {

class Routes final : public Site {
public:
    explicit Routes(HostedCourse& course) : course_(course) {}

    void admit(HttpRequest& request) override;
    void answer(const HttpRequest& request, const Reply& reply) override;
    HttpResponse refusal(const HttpRequest& request, const HttpError& error) override;

    // Sees to the pages that are made in a copy of the server.
    void advance();
    bool is_idle() const { return helpers_.is_idle(); }

private:
    enum class Who { anyone, members, students, staff };
    struct Call;
    struct Route;

    Call call_of(const HttpRequest& request) const;
    std::string user_of(const HttpRequest& request) const;
    void check_rate(const std::string& id) const;
    const Upload& attempt_in(const Call& call) const;
    const std::string& student_in(const Call& call) const;
    HttpResponse page(const std::string& id, const std::string& form, nlohmann::json view) const;
    void page_later(const Call& call, const std::string& form, const std::function<nlohmann::json()>& view);

    std::string cookie_name() const;
    void show_link_form(const Call& call);
    void open_link(const Call& call);
    void show_home(const Call& call);
    void send_kit(const Call& call);
    void hand_in(const Call& call);
    void show_attempt(const Call& call);
    void send_attempt(const Call& call);
    void choose(const Call& call);
    void show_ladder(const Call& call);
    void send_standings(const Call& call);
    void show_game(const Call& call);
    void play(const Call& call);
    void extend(const Call& call);
    void renew(const Call& call);

    HostedCourse& course_;
    Forks helpers_{2};
    std::deque<Errand> errands_;
    std::set<std::string> helped_;  // those who wait for one
};

}  // namespace arbiter
