#include "harness/serve/course.hpp"

#include <thread>

#include "harness/console/progress.hpp"
#include "harness/executor/cores.hpp"
#include "harness/serve/routes.hpp"

namespace arbiter {

using namespace std::chrono_literals;

HostedCourse::HostedCourse(ServeOptions given)
    : options(std::move(given)),
      setting(std::make_unique<Setting>(load_setting(options))),
      files_stamp(stamp_of_files(options, setting->inputs)),
      ledger(options, setting->config),
      graders(options.jobs, usable_cores()) {}

void HostedCourse::take_up() {
    graders.put_off_all();
    ledger.enrol(*setting, options.url);
    queue.refill();
    ladder.reset();
}

void HostedCourse::recount(const std::string& id) {
    if (const Upload* attempt = ledger.counted(id)) {
        queue.add(*attempt);
    }
    ladder.update(id);
}

void HostedCourse::advance() {
    if (std::chrono::steady_clock::now() >= next_look) {
        next_look = std::chrono::steady_clock::now() + 1s;
        ledger.catch_up();
        if (std::string stamp = stamp_of_files(options, setting->inputs); stamp != files_stamp) {
            files_stamp = std::move(stamp);
            try {
                setting = std::make_unique<Setting>(load_setting(options));
                broken_edit.clear();
                take_up();
                say("The edited files are in use.");
            } catch (const InputError& error) {
                say("An edit is not in use: " + (broken_edit = error.what()));
            }
        }
    }
    graders.collect();
    queue.advance([this](const Upload& attempt) { ladder.update(attempt.student); });
    ladder.advance();
}

void serve_course(const ServeOptions& options) {
    HostedCourse course(options);
    Routes routes(course);
    HttpServer server(options.listen, routes);
    course.options.url = options.url.empty() ? "http://" + server.address() : options.url;
    course.take_up();
    say(fmt::format("Serving at {}, with the sandbox {}. Everyone's link is in {}.", course.options.url,
                    options.sandbox, (options.out / "links.csv").string()));
    while (true) {
        server.serve_for(course.graders.is_idle() && routes.is_idle() ? 250ms : 10ms);
        try {
            routes.advance();
            course.advance();
        } catch (const std::exception& error) {
            say(fmt::format("warning: {}", error.what()));
            std::this_thread::sleep_for(100ms);  // a full disk fails at once, again and again
        }
    }
}

}  // namespace arbiter
