#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/config/config.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/host/worker.hpp"
#include "harness/slurm/executor.hpp"

namespace arbiter {
namespace {

std::vector<Subcommand> commands() {
    return {
        grade_command(),  tournament_command(), report_command(), rate_command(),   check_command(),
        verify_command(), replay_command(),     play_command(),   solve_command(),  init_command(),
        kit_command(),    gradescope_command(), serve_command(),  backup_command(), doctor_command(),
    };
}

std::string overview() {
    std::string text = "Usage: arbiter COMMAND [arguments]\n\nGrades game-playing programs.\n\nCommands:\n";
    for (const Subcommand& command : commands()) {
        text += fmt::format("  {:<12}{}\n", command.name, command.summary);
    }
    return text + "\n`arbiter COMMAND --help` explains one, and `arbiter --version` prints the version.\n\n" +
           "Example:\n  " + commands().front().example + "\n";
}

Subcommand find_command(const std::string& name) {
    std::vector<std::string> names;
    for (Subcommand& command : commands()) {
        if (command.name == name) {
            return command;
        }
        names.push_back(command.name);
    }
    const auto nearest = nearest_word(name, names);
    throw InputError("unknown command {}{}; see `arbiter --help`", excerpt(name),
                     nearest ? " (did you mean " + *nearest + "?)" : "");
}

int dispatch(const std::vector<std::string>& words) {
    if (words.empty()) {
        std::cerr << overview();
        return exit_bad_input;
    }
    if (words[0] == "--version") {
        std::cout << "arbiter " ARBITER_VERSION "\n";
        return exit_done;
    }
    if (words[0] == "--manual" || words[0] == "--completion" || words[0] == "--schema") {
        std::cout << (words[0] == "--manual"   ? manual_page(commands(), ARBITER_VERSION)
                      : words[0] == "--schema" ? config_schema()
                                               : bash_completion(commands()));
        return exit_done;
    }
    if (words[0] == worker_flag && words.size() == 3) {
        work_for_slurm(words[1], parse_sandbox_mode(words[2]));
        return exit_done;
    }
    if (words[0] == course_worker_flag) {
        work_for_server();
        return exit_done;
    }
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
        std::cout << (words.size() > 1 ? help_for(find_command(words[1])) : overview());
        return exit_done;
    }
    const Subcommand command = find_command(words[0]);
    const Arguments arguments = parse_arguments(command, {words.begin() + 1, words.end()});
    if (arguments.has("help")) {
        std::cout << help_for(command);
        return exit_done;
    }
    const auto step = command.activity.empty() ? nullptr : std::make_unique<SlowStep>(command.activity);
    return command.run(arguments);
}

// A failed write to a pipe, as with `| head`, is not an error.
bool stdout_is_pipe() {
    struct stat file{};
    return ::fstat(STDOUT_FILENO, &file) == 0 && S_ISFIFO(file.st_mode);
}

int run(const std::vector<std::string>& words) {
    try {
        const int status = dispatch(words);
        if (!std::cout.flush() && !stdout_is_pipe()) {
            throw std::runtime_error("cannot write the results to standard output");
        }
        return status;
    } catch (const Interrupted&) {
        const bool resumable = words[0] == "grade" || words[0] == "tournament";
        say(resumable ? "Interrupted. The same command resumes the run." : "Interrupted.");
        return interrupted_status;
    } catch (const InputError& error) {
        say(error.what());
        return exit_bad_input;
    } catch (const std::exception& error) {
        say(fmt::format("arbiter: {}", error.what()));
        return exit_judge_error;
    }
}

}  // namespace
}  // namespace arbiter

int main(int argc, char** argv) {
    arbiter::handle_signals();
    return arbiter::run({argv + 1, argv + argc});
}
