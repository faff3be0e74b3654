#include "referee/process/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/version.hpp>
#include <csignal>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/process/ticker.hpp"

// Boost.Process is slow to compile, so only this file includes it. It offers vfork, which spares
// copying our page tables at every start, only to old C libraries unless it is told otherwise.
#define BOOST_POSIX_HAS_VFORK 1
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
namespace bp = boost::process;
#endif

namespace arbiter {
namespace {

constexpr int most_descriptors = 8;
constexpr const char* exec_step = "exec";

// The child writes this, in the memory that it shares with us until it execs.
struct Failure {
    const char* volatile step = nullptr;
    volatile int error = 0;

    [[noreturn]] void report(const char* failed_step) {
        error = errno;
        step = failed_step;
        ::_exit(127);
    }
};

bool place_descriptors(const std::vector<int>& wanted, int null_device) {
    const int count = static_cast<int>(wanted.size());
    std::array<int, most_descriptors> sources{};
    for (int target = 0; target < count; ++target) {
        int source = wanted[target] >= 0 ? wanted[target] : null_device;
        if (source >= 0 && source < count) {
            source = ::fcntl(source, F_DUPFD_CLOEXEC, count);
        }
        if (source < 0) {
            return false;
        }
        sources[target] = source;
    }
    for (int target = 0; target < count; ++target) {
        if (::dup2(sources[target], target) < 0) {
            return false;
        }
    }
    constexpr unsigned close_range_cloexec = 4;
    if (::syscall(SYS_close_range, count, ~0U, close_range_cloexec) != 0) {
        for (int inherited = count; inherited < 1024; ++inherited) {
            ::fcntl(inherited, F_SETFD, FD_CLOEXEC);
        }
    }
    return true;
}

const char* prepare_child(const Launch& launch) {
    for (int number = 1; number <= SIGSYS; ++number) {
        ::signal(number, SIG_DFL);
    }
    if (::setpgid(0, 0) != 0 || ::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) {
        return "make a process group";
    }
    // Once the child is confined, an open() may wait for us, and we wait for its exec.
    const bool needs_null = std::ranges::count(launch.descriptors, -1) > 0;
    const int null_device = needs_null ? ::open("/dev/null", O_RDWR | O_CLOEXEC) : -1;
    if (needs_null && null_device < 0) {
        return "open /dev/null";
    }
    // This comes first, since the descriptors that it uses may be among those about to be overwritten.
    if (const char* failed = launch.before_exec ? launch.before_exec() : nullptr) {
        return failed;
    }
    if (!place_descriptors(launch.descriptors, null_device)) {
        return "connect the pipes";
    }
    sigset_t nothing;
    ::sigemptyset(&nothing);
    ::sigprocmask(SIG_SETMASK, &nothing, nullptr);
    return nullptr;
}

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
    auto pointers = mapped(words, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    pointers.push_back(nullptr);
    return pointers;
}

pid_t spawn(const Launch& launch, Failure& failure) {
    std::vector<char*> arguments = null_terminated(launch.command);
    std::vector<char*> environment = null_terminated(launch.environment);
    const BlockedSignals blocked;  // our handlers must not run in a child that shares our memory
    // The words are handed over directly, since Boost would rewrite the quotes in them.
    bp::child child(
        bp::exe = launch.command.front(), bp::posix::use_vfork, bp::ignore_error,
        bp::extend::on_exec_setup([&](auto& executor) {
            executor.cmd_line = arguments.data();
            executor.env = environment.data();
            if (const char* step = prepare_child(launch)) {
                failure.report(step);
            }
        }),
        bp::extend::on_exec_error([&](auto&, const std::error_code&) { failure.report(exec_step); }));
    if (child.id() <= 0) {
        throw_errno("cannot start " + launch.command.front());
    }
    // Boost's own waiting swaps signal handlers and cannot tell `exit 9` from SIGKILL.
    child.detach();
    return child.id();
}

Descriptor open_pidfd(pid_t pid) {
    return Descriptor(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
}

Duration to_duration(const timeval& time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

}  // namespace

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw_errno("cannot make a pipe");
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Reason Exit::reason() const {
    return signal == 0 ? Reason{Code::exit_status, {{"status", status}}}
                       : Reason{Code::killed, {{"signal", signal}}};
}

std::string Exit::describe() const {
    return detail_of(reason());
}

Child::Child(const Launch& launch) {
    if (launch.command.empty() || launch.descriptors.size() > most_descriptors) {
        throw std::invalid_argument("a child needs a command and few descriptors");
    }
    Failure failure;
    pid_ = spawn(launch, failure);
    if (failure.step == nullptr) {
        pidfd_ = open_pidfd(pid_);
        return;
    }
    stop();
    const std::string what = "cannot start " + launch.command.front();
    if (failure.step == exec_step) {
        throw ExecError(failure.error, std::generic_category(), what);
    }
    throw std::system_error(failure.error, std::generic_category(), what + ": cannot " + failure.step);
}

Child::Child(pid_t pid) : pid_(pid), pidfd_(open_pidfd(pid)) {}

Child::~Child() {
    stop();
}

bool Child::has_ended() const {
    siginfo_t ended{};
    return exit_ || ::waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

bool Child::ends_within(Duration patience) const {
    pollfd watched{pidfd_.get(), POLLIN, 0};
    for (const Duration deadline = wall_clock() + patience; !has_ended() && wall_clock() < deadline;) {
        ::poll(&watched, 1, pidfd_ ? 50 : 1);
    }
    return has_ended();
}

const Exit& Child::wait() {
    siginfo_t ended{};
    TEMP_FAILURE_RETRY(::waitid(P_PID, pid_, &ended, WEXITED | WNOWAIT));
    return stop();
}

const Exit& Child::stop() {
    if (exit_) {
        return *exit_;
    }
    // The leader is not reaped yet, so its id cannot have been reused.
    ::kill(-pid_, SIGKILL);
    ::kill(pid_, SIGKILL);
    int status = 0;
    rusage used{};
    TEMP_FAILURE_RETRY(::wait4(pid_, &status, 0, &used));
    while (TEMP_FAILURE_RETRY(::waitpid(-pid_, nullptr, 0)) > 0) {
    }
    // A child's recorded peak starts at its parent's, and the kernel's counters are a little rough.
    rusage own{};
    ::getrusage(RUSAGE_SELF, &own);
    const bool peak_is_its_own = used.ru_maxrss > own.ru_maxrss + 1024;
    exit_ = Exit{.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                 .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                 .cpu = to_duration(used.ru_utime) + to_duration(used.ru_stime),
                 .peak_memory = peak_is_its_own ? used.ru_maxrss * kibibyte : 0};
    return *exit_;
}

std::vector<std::string> own_environment() {
    std::vector<std::string> settings;
    for (char** setting = environ; *setting != nullptr; ++setting) {
        settings.emplace_back(*setting);
    }
    return settings;
}

std::optional<fs::path> find_program(const std::string& name) {
    const char* search_path = std::getenv("PATH");
    const bool is_path = name.find('/') != std::string::npos;
    const std::string folders = is_path ? "." : search_path != nullptr ? search_path : "/usr/bin:/bin";
    for (const std::string& folder : split(folders, ':')) {
        const fs::path candidate = is_path ? fs::path(name) : fs::path(folder) / name;
        std::error_code ignored;
        if (fs::is_regular_file(candidate, ignored) && ::access(candidate.c_str(), X_OK) == 0) {
            return fs::absolute(candidate);
        }
    }
    return std::nullopt;
}

Reply run_tool(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
    constexpr std::chrono::milliseconds timeout{60'000};
    Pipe output = make_pipe();
    Child child({command, environment, {-1, output.write.get(), output.write.get()}});
    output.write.close();
    const auto require = [&](bool is_in_time) {
        if (!is_in_time) {
            throw InputError(command.front() + " did not answer within a minute");
        }
    };
    Reply reply;
    while (std::ssize(reply.text) < mebibyte) {
        pollfd event{output.read.get(), POLLIN, 0};
        require(TEMP_FAILURE_RETRY(::poll(&event, 1, timeout.count())) > 0);
        const std::string more = read_some(output.read.get());
        if (more.empty()) {
            require(child.ends_within(timeout));
            break;
        }
        reply.text += more;
    }
    reply.succeeded = child.stop().clean();
    return reply;
}

}  // namespace arbiter
