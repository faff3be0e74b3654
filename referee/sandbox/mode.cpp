#include "referee/sandbox/mode.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/process/ulimits.hpp"
#include "referee/sandbox/box.hpp"
#include "referee/sandbox/identity.hpp"

namespace arbiter {
namespace {

constexpr std::array<std::string_view, 4> mode_names = {"namespaces", "landlock", "user", "none"};
constexpr std::string_view success = "ok";

void start_a_program(SandboxMode mode) {
    ::signal(SIGCHLD, SIG_DFL);
    enter_sandbox(mode);
    Box box(mode, {}, {});
    if (const Exit exit = box.start({"/bin/true"}, {-1, -1, -1})->wait(); !exit.clean()) {
        throw std::runtime_error("a trial program " + exit.describe());
    }
}

std::string trial_problem(SandboxMode mode) try {
    Pipe report = make_pipe();
    const pid_t pid = ::fork();
    if (pid < 0) {
        throw_errno("cannot start a process");
    }
    if (pid == 0) {
        std::string answer(success);
        try {
            start_a_program(mode);
        } catch (const std::exception& error) {
            answer = error.what();
        }
        ::_exit(::write(report.write.get(), answer.data(), answer.size()) > 0 ? 0 : 1);
    }
    report.write.close();
    const std::string answer = read_some(report.read.get());
    const Exit exit = Child(pid).wait();
    return answer == success ? "" : answer.empty() ? "the trial " + exit.describe() : answer;
} catch (const std::system_error& error) {
    return error.what();
}

std::vector<std::string> layers_of(SandboxMode mode) {
    std::vector<std::string> layers;
    if (mode == SandboxMode::none) {
        return layers;
    }
    if (mode == SandboxMode::namespaces) {
        layers.emplace_back("user, PID, mount, network and IPC namespaces");
    }
    if (mode != SandboxMode::user && landlock_version() > 0) {
        layers.push_back(fmt::format("Landlock (version {})", landlock_version()));
    }
    layers.insert(layers.end(), {"seccomp", "resource limits"});
    if (drops_to_nobody()) {
        layers.emplace_back("the user nobody");
    }
    return layers;
}

std::string remedy_for(SandboxMode mode) {
    switch (mode) {
        case SandboxMode::namespaces:
            return "allow user namespaces: sysctl user.max_user_namespaces must be above 0, on Ubuntu "
                   "kernel.apparmor_restrict_unprivileged_userns must be 0, and a container must allow them "
                   "too";
        case SandboxMode::landlock:
            return "use Linux 5.13 or later with landlock in the lsm= boot option, and Docker 23 or later";
        case SandboxMode::user:
            return "run as root, on a kernel with seccomp";
        default:
            return "check that the temporary folder is writable";
    }
}

}  // namespace

std::string sandbox_advice() {
    for (const SandboxMode mode : {SandboxMode::namespaces, SandboxMode::landlock}) {
        const std::string problem = trial_problem(mode);
        if (problem.empty()) {
            return fmt::format("--sandbox {} works here.", name_of(mode));
        }
        if (const auto remedy = ulimit_remedy(problem)) {
            return "First " + *remedy + ".";
        }
    }
    if (trial_problem(SandboxMode::user).empty()) {
        return "Only --sandbox user works here. It runs programs as the user nobody, under seccomp, but "
               "hides no "
               "files: first close the config and the submissions to other users, with `chmod go-rwx`.";
    }
    return trial_problem(SandboxMode::none).empty()
               ? "To run programs that you trust without protection, give --sandbox none."
               : "No program can be started here.";
}

std::string_view name_of(SandboxMode mode) {
    return mode_names.at(static_cast<std::size_t>(mode));
}

SandboxMode parse_sandbox_mode(std::string_view name) {
    for (std::size_t index = 0; index < mode_names.size(); ++index) {
        if (lower_case(name) == mode_names[index]) {
            return static_cast<SandboxMode>(index);
        }
    }
    throw InputError("--sandbox {} is unknown; use auto, namespaces, landlock, user or none", excerpt(name));
}

SandboxStatus try_sandbox(SandboxMode mode) {
    std::string problem = trial_problem(mode);
    if (problem.empty()) {
        return {.mode = mode, .layers = layers_of(mode)};
    }
    return {.mode = mode, .problem = problem, .remedy = ulimit_remedy(problem).value_or(remedy_for(mode))};
}

SandboxStatus choose_sandbox(std::string_view request) {
    const std::vector<SandboxMode> modes = lower_case(request) == "auto"
                                               ? std::vector{SandboxMode::namespaces, SandboxMode::landlock}
                                               : std::vector{parse_sandbox_mode(request)};
    std::string reasons;
    for (const SandboxMode mode : modes) {
        SandboxStatus status = try_sandbox(mode);
        if (status.problem.empty()) {
            return status;
        }
        reasons += fmt::format("\n  {}: {}\n    remedy: {}", name_of(mode), status.problem, status.remedy);
    }
    throw InputError("submissions cannot be contained on this machine:" + reasons + "\n" + sandbox_advice());
}

const std::vector<std::string>& system_paths() {
    // Not all of /usr: containers keep their own work in /usr/src and /usr/local/src.
    static const std::vector<std::string> paths = split_words(R"(
        /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share /usr/games
        /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include /usr/local/share
        /bin /sbin /lib /lib32 /lib64 /etc/alternatives /etc/ld.so.cache /etc/localtime
        /dev/null /dev/zero /dev/random /dev/urandom)");
    return paths;
}

}  // namespace arbiter
