#include "referee/sandbox/namespaces.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/process/child.hpp"
#include "referee/sandbox/identity.hpp"

namespace arbiter {
namespace {

pid_t fork_into(unsigned long namespaces) {
    const auto pid = static_cast<pid_t>(::syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0));
    if (pid < 0) {
        throw_errno("cannot create namespaces");
    }
    if (pid == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    return pid;
}

int wait_for(pid_t pid) {
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(pid, &status, 0));
    return status;
}

// Root keeps every user that it has, so that it can read all files and still become `nobody`.
std::string identity_map(const std::string& name, unsigned own_id) {
    if (!drops_to_nobody()) {
        return fmt::format("{0} {0} 1\n", own_id);
    }
    std::string map;
    for (const std::string& line : split(read_file("/proc/self/" + name), '\n')) {
        if (const auto words = split_words(line); words.size() == 3) {
            map += fmt::format("{0} {0} {1}\n", words[0], words[2]);
        }
    }
    return map;
}

void map_users(pid_t child) {
    const fs::path process = fmt::format("/proc/{}", child);
    if (!drops_to_nobody()) {
        write_file(process / "setgroups", "deny");
    }
    write_file(process / "uid_map", identity_map("uid_map", ::geteuid()));
    write_file(process / "gid_map", identity_map("gid_map", ::getegid()));
}

void set_namespace_of_children(const Descriptor& pids) {
    if (::setns(pids.get(), CLONE_NEWPID) != 0) {
        throw_errno("cannot join a PID namespace");
    }
}

[[noreturn]] void run_init(const Descriptor& report, const std::function<void()>& set_up) {
    try {
        set_up();
        write_all(report.get(), "\n", "a pipe");
    } catch (const std::exception& error) {
        write_all(report.get(), error.what(), "a pipe");
        ::_exit(1);
    }
    // Copies of the referee's pipes would keep their other ends from ever seeing them close.
    if (::syscall(SYS_close_range, 0, ~0U, 0) != 0) {
        for (int inherited = 0; inherited < 1024; ++inherited) {
            ::close(inherited);
        }
    }
    ::signal(SIGCHLD, SIG_IGN);  // the kernel then reaps orphans
    while (true) {
        ::pause();
    }
}

}  // namespace

void enter_namespaces() {
    drops_to_nobody();  // cached before the user namespace changes our ids
    Pipe mapped = make_pipe();
    const pid_t inner =
        fork_into(CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS);
    if (inner > 0) {
        try {
            map_users(inner);
        } catch (...) {
            ::kill(inner, SIGKILL);
            wait_for(inner);
            throw;
        }
        // The outer process stays to reap it, or a container without an init would keep a zombie.
        static const pid_t inner_pid = inner;
        ::signal(SIGTERM, [](int) { ::kill(inner_pid, SIGKILL); });
        write_all(mapped.write.get(), "\n", "a pipe");
        const int status = wait_for(inner);
        ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    }
    mapped.write.close();
    if (read_some(mapped.read.get()).empty()) {
        ::_exit(1);
    }
    if (::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
        ::mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) != 0) {
        throw_errno("cannot mount inside a user namespace");
    }
}

PrivateRoot::PrivateRoot(const fs::path& program, const Runtime& runtime, Bytes scratch_size) {
    set_namespace_of_children(open_file("/proc/self/ns/pid", O_RDONLY));
    Pipe report = make_pipe();
    init_ = fork_into(CLONE_NEWPID | CLONE_NEWNS);
    if (init_ == 0) {
        run_init(report.write, [&] {
            ::prctl(PR_SET_DUMPABLE, 1);  // lets the referee open its root through /proc
            ::prctl(PR_SET_NAME, "arbiter-keeper");
            change_root(program, runtime, scratch_size);
        });
    }
    report.write.close();
    try {
        if (const std::string answer = read_some(report.read.get()); answer != "\n") {
            throw std::runtime_error("cannot make a private root folder: " + answer);
        }
        pids_ = open_file(fmt::format("/proc/{}/ns/pid", init_), O_RDONLY);
        mounts_ = open_file(fmt::format("/proc/{}/ns/mnt", init_), O_RDONLY);
    } catch (...) {
        stop_init();
        throw;
    }
}

PrivateRoot::~PrivateRoot() {
    stop_init();
}

void PrivateRoot::stop_init() const {
    ::kill(init_, SIGKILL);
    wait_for(init_);
}

fs::path PrivateRoot::outside_path(const std::string& inside) const {
    return fmt::format("/proc/{}/root{}", init_, inside);
}

void PrivateRoot::use_for_next_child() const {
    set_namespace_of_children(pids_);
}

bool PrivateRoot::enter() const {
    return ::setns(mounts_.get(), CLONE_NEWNS) == 0;
}

}  // namespace arbiter
