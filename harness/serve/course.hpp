#pragma once

// The running server's parts.

#include "harness/serve/ladder.hpp"
#include "harness/serve/queue.hpp"

namespace arbiter {

struct HostedCourse {
    // Throws InputError.
    explicit HostedCourse(ServeOptions given);

    // Takes up edited files, concludes what has ended, and starts what can begin.
    void advance();
    // The setting must be enrolled before anything else is done.
    void take_up();
    // After a change to which attempt counts.
    void recount(const std::string& id);

    ServeOptions options;
    std::unique_ptr<const Setting> setting;
    std::string files_stamp;
    std::string broken_edit;  // why the files as they are now are not in use
    std::chrono::steady_clock::time_point next_look;
    Ledger ledger;
    Forks graders;
    Queue queue{options, ledger, graders};
    Ladder ladder{options, ledger, graders};
};

// Serves until it is interrupted. Throws InputError if it cannot begin.
[[noreturn]] void serve_course(const ServeOptions& options);

}  // namespace arbiter
