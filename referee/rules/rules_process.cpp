#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/process/ticker.hpp"
#include "referee/rules/findings.hpp"
#include "referee/rules/game_graph.hpp"

namespace arbiter {

bool is_error(const std::string& answer) {
    return answer == "error" || answer.starts_with("error ") || answer.starts_with("error:");
}

void RulesProcess::start() {
    process_.reset();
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

std::vector<std::string> RulesProcess::exchange(const std::vector<std::string>& requests) {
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

// The order of the moves decides no verdict, and a set may give them in any.
void RulesProcess::compare(const std::string& request, const std::string& answer, const std::string& again) {
    if (answer != again && !(is_error(answer) && is_error(again)) &&
        !(request.starts_with("moves ") &&
          std::ranges::is_permutation(split_words(answer), split_words(again)))) {
        throw InputError(fmt::format(
            "the rules program of {} answered {} once with {} and once with {}; an answer must follow from "
            "the request alone, with no chance and no memory",
            spec_.name, excerpt(request, 200), excerpt(answer, 200), excerpt(again, 200)));
    }
}

std::vector<std::string> RulesProcess::ask(const std::vector<std::string>& requests) {
    constexpr std::size_t most_logged = 3000;
    constexpr int batches_between_checks = 31;
    std::vector<std::string> answers = exchange(requests);
    const bool is_checked = !requests.empty() && ++batches_ % batches_between_checks == 0;
    const std::vector<std::string> again = is_checked ? exchange(requests) : answers;
    for (std::size_t place = 0; place < requests.size(); ++place) {
        compare(requests[place], answers[place], again[place]);
        if (log_.size() < most_logged) {
            log_.emplace_back(requests[place], answers[place]);
        }
    }
    return answers;
}

void RulesProcess::ask_again() {
    process_.reset();
    for (const auto& [request, answer] : std::views::reverse(log_)) {
        compare(request, answer, exchange({request}).front());
    }
}

// The second request brings an answer even from a program that passes over the first.
bool RulesProcess::refuses_unknown(const std::string& position) {
    bool refuses = false;
    try {
        start();
        process_->send(fmt::format("unknown {0}\noutcome {0}\n", position));
        process_->flush();
        refuses = is_error(read_answer("unknown"));
    } catch (const InputError&) {
        refuses = false;
    }
    process_.reset();
    return refuses;
}

}  // namespace arbiter
