#include <fmt/core.h>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/process/ticker.hpp"
#include "referee/rules/game_graph.hpp"

namespace arbiter {

void RulesProcess::start() {
    if (!box_) {
        files_.emplace(spec_.program->bundle);
        box_.emplace(sandbox_, files_->program(),
                     Limits{.memory = gibibyte, .processes = 32, .threads = 256});
    }
    ProcessOptions options{.limited = false};
    for (const auto& [name, value] : spec_.rules) {
        options.arguments.push_back(name + "=" + value);
    }
    try {
        box_->reset_scratch();
        process_.emplace(*box_, options);
    } catch (const std::system_error& error) {
        fail(fmt::format("cannot be started: {}", error.what()));
    }
}

void RulesProcess::fail(const std::string& what) {
    const std::string errors = process_ ? process_->take_stderr() : "";
    process_.reset();
    throw InputError("the rules program of {} {}{}", spec_.name, what,
                     errors.empty() ? "" : fmt::format(". Its stderr:\n{}", trim(errors)));
}

std::string RulesProcess::read_answer(const std::string& request) {
    // Counted wait by wait, so that a stall of the whole machine is not taken for a hang.
    for (Duration waited{};;) {
        if (const auto line = process_->output().next_line(/*skip_blank=*/false)) {
            return std::string(*line);
        }
        if (process_->is_done()) {
            fail(fmt::format("{} when it was asked {}", process_->stop().describe(), excerpt(request)));
        }
        if (waited > spec_.program->timeout) {
            fail(fmt::format("did not answer {} within {}; it must print one line and flush it",
                             excerpt(request), format_duration(spec_.program->timeout)));
        }
        if (std::ssize(process_->output().unread()) > mebibyte) {
            fail(fmt::format("answered {} with a line of more than 1 MiB", excerpt(request)));
        }
        const Duration began = wall_clock();
        process_->wait(tick);
        waited += std::min(wall_clock() - began, 3 * tick);
        Ticker::take();  // throws if the referee was told to stop
    }
}

std::vector<std::string> RulesProcess::ask(const std::vector<std::string>& requests) {
    if (requests.empty()) {
        return {};
    }
    if (!process_) {
        start();
    }
    process_->send(join(requests, "\n") + "\n");
    process_->flush();
    auto answers = mapped(requests, [this](const std::string& request) { return read_answer(request); });
    if (!process_->output().unread().empty()) {
        fail(fmt::format("answered {} with more than one line; print anything else to stderr",
                         excerpt(requests.back())));
    }
    return answers;
}

}  // namespace arbiter
