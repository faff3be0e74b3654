#pragma once

// Who may ask for what.

#include "harness/serve/call.hpp"

namespace arbiter {

class Routes final : public Site {
public:
    // A proxy names the user in `user_header`, if there is one.
    Routes(Term& term, std::string user_header);

    void admit(HttpRequest& request) override;
    HttpResponse answer(const HttpRequest& request) override;
    HttpResponse refusal(const HttpRequest& request, const HttpError& error) override;

private:
    struct Route;

    Call blank_call(const HttpRequest& request);
    const Route* find_route(Call& call) const;
    const Route& let_in(Call& call) const;
    std::optional<Member> user_of(const Call& call) const;

    Term& term_;
    std::string user_header_;
    std::string base_;
    Desk desk_;
};

}  // namespace arbiter
