#include "harness/serve/forks.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr int result_descriptor = 3;

[[noreturn]] void run_in_copy(const Errand& errand, int output, pid_t server,
                              std::optional<int> core) noexcept {
    // It must not outlive the server, nor hold a connection or a lock of the server's open.
    if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != server) {
        ::_exit(1);
    }
    ::dup2(output, result_descriptor);
    ::fcntl(result_descriptor, F_SETFD, FD_CLOEXEC);
    ::closefrom(result_descriptor + 1);
    const int nothing = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    ::dup2(nothing, STDOUT_FILENO);
    ::dup2(nothing, STDERR_FILENO);
    if (cpu_set_t one{}; core) {
        CPU_SET(*core, &one);
        ::sched_setaffinity(0, sizeof one, &one);
    }
    try {
        write_all(result_descriptor, errand.work(), "the result");
        ::_exit(0);
    } catch (const std::exception& error) {
        ::dprintf(result_descriptor, "%s", error.what());
        ::_exit(1);
    }
}

}  // namespace

Forks::~Forks() {
    for (const Copy& copy : running_) {
        ::kill(copy.pid, SIGKILL);
        ::waitpid(copy.pid, nullptr, 0);
    }
}

void Forks::put_off(std::list<Copy>::iterator copy) {
    ::kill(copy->pid, SIGKILL);
    TEMP_FAILURE_RETRY(::waitpid(copy->pid, nullptr, 0));
    const Errand errand = std::move(copy->errand);
    running_.erase(copy);
    errand.put_off();
}

bool Forks::make_room(int urgency) {
    const auto least =
        std::ranges::min_element(running_, {}, [](const Copy& copy) { return copy.errand.urgency; });
    if (!has_room() && least->errand.urgency < urgency) {
        put_off(least);
    }
    return has_room();
}

void Forks::put_off_all() {
    while (!running_.empty()) {
        put_off(running_.begin());
    }
}

void Forks::start(Errand errand) {
    Copy copy{.errand = std::move(errand), .output = Descriptor(::memfd_create("result", MFD_CLOEXEC))};
    while (std::ranges::count(running_, copy.slot, &Copy::slot) > 0) {
        ++copy.slot;
    }
    const pid_t server = ::getpid();
    if (copy.pid = copy.output ? ::fork() : -1; copy.pid < 0) {
        copy.errand.done(false, "cannot start a process: " + std::generic_category().message(errno));
        return;
    }
    if (copy.pid == 0) {
        run_in_copy(copy.errand, copy.output.get(), server,
                    cores_.empty() ? std::nullopt : std::optional(cores_[copy.slot % cores_.size()]));
    }
    running_.push_back(std::move(copy));
}

void Forks::collect() {
    for (auto next = running_.begin(); next != running_.end();) {
        int status = 0;
        if (::waitpid(next->pid, &status, WNOHANG) <= 0) {
            ++next;
            continue;
        }
        const Copy copy = std::move(*next);
        next = running_.erase(next);
        std::string bytes;
        ::lseek(copy.output.get(), 0, SEEK_SET);
        for (std::string more; !(more = read_some(copy.output.get())).empty();) {
            bytes += more;
        }
        copy.errand.done(status == 0,
                         WIFSIGNALED(status) ? fmt::format("killed by signal {}", WTERMSIG(status)) : bytes);
    }
}

}  // namespace arbiter
