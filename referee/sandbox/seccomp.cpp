#include "referee/sandbox/seccomp.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <memory>
#include <set>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "referee/sandbox/file_calls.hpp"

namespace arbiter {
namespace {

// A placeholder that is no real process id. Each child replaces it with its own.
constexpr std::uint32_t own_pid = 0x7A5B1D00;

// Left out on purpose: sockets, System V IPC, memfd (memory that is not resident), io_uring, tracing,
// namespaces, keys, named pipes, changes of process group, and truncate (which old Landlock misses, and
// FileCalls makes).
constexpr std::string_view allowed_calls = R"(
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile copy_file_range creat ftruncate fsync fdatasync fadvise64 flock
    stat fstat lstat statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 link linkat symlink symlinkat
    brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy pkey_alloc pkey_free
    pkey_mprotect
    futex futex_waitv set_tid_address set_robust_list rseq arch_prctl sched_yield sched_getaffinity
    sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min getpriority getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
    signalfd signalfd4 restart_syscall pause
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm getitimer setitimer
    timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    timerfd_create timerfd_settime timerfd_gettime
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid getgroups capget
    getrlimit getrusage uname sysinfo getrandom
    execve wait4 waitid exit exit_group)";

// These succeed and do nothing, unless FileCalls makes them. They could reach beyond the sandbox, and
// programs give up if they fail, as PyTorch's OpenMP does if it cannot pin its threads.
constexpr std::string_view faked_calls = R"(
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat setresuid setresgid
    setpriority sched_setaffinity sched_setscheduler sched_setparam
    sync syncfs mlock munlock mlockall munlockall)";

// Libraries expect that a file system may lack these.
constexpr std::string_view unsupported_calls = R"(
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    removexattr lremovexattr fremovexattr fallocate)";

constexpr const char* signalling_calls = "kill tkill tgkill timer_create setrlimit prlimit64";

scmp_arg_cmp equal(unsigned argument, std::uint64_t value) {
    return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Policy {
public:
    // ENOSYS makes C libraries fall back on the older calls that are allowed.
    Policy(SyscallFilter::Kind kind, SyscallFilter::Reported reported)
        : context_(::seccomp_init(kind == SyscallFilter::Kind::unconfined ? SCMP_ACT_ALLOW
                                                                          : SCMP_ACT_ERRNO(ENOSYS)),
                   ::seccomp_release) {
        check(context_ ? 0 : -EINVAL);
        std::string names = reported == SyscallFilter::Reported::nothing ? "" : signalling_calls;
        if (!names.empty() &&
            (kind == SyscallFilter::Kind::processes || kind == SyscallFilter::Kind::isolated_processes)) {
            names += " wait4 exit_group";
        }
        if (reported == SyscallFilter::Reported::signals_and_paths) {
            names += " " + join(FileCalls::naming_calls(), " ");
        }
        std::ranges::copy(split_words(names), std::inserter(reported_, reported_.end()));
        check(::seccomp_attr_set(context_.get(), SCMP_FLTATR_API_SYSRAWRC, 1));
        // The kernel runs the filter on every call's number as it installs it, so a tree beats a list.
        check(::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2));
    }

    void answer(std::string_view names, std::uint32_t action,
                const std::vector<scmp_arg_cmp>& conditions = {}) {
        for (const std::string& name : split_words(names)) {
            const int number = ::seccomp_syscall_resolve_name(name.c_str());
            if (number >= 0) {  // else this architecture has no such call
                check(::seccomp_rule_add_array(context_.get(), action, number, conditions.size(),
                                               conditions.data()));
            }
        }
    }

    void allow(std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
        for (const std::string& name : split_words(names)) {
            answer(name, reported_.contains(name) ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW, conditions);
        }
    }

    std::vector<sock_filter> compile() const {
        const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
        check(file ? ::seccomp_export_bpf(context_.get(), file.get()) : -errno);
        const auto size = ::lseek(file.get(), 0, SEEK_END);
        std::vector<sock_filter> code(size / sizeof(sock_filter));
        check(::pread(file.get(), code.data(), size, 0) == size ? 0 : -EIO);
        return code;
    }

private:
    static void check(int status) {
        if (status < 0) {
            errno = -status;
            throw_errno("cannot build the seccomp filter");
        }
    }

    std::unique_ptr<void, void (*)(void*)> context_;
    std::set<std::string> reported_;
};

void allow_files(Policy& policy, SyscallFilter::Reported reported) {
    const auto made = reported == SyscallFilter::Reported::nothing ? std::vector<std::string>()
                                                                   : FileCalls::changing_calls();
    policy.answer(join(made, " "), SCMP_ACT_NOTIFY);
    for (const std::string& name : split_words(faked_calls)) {
        if (std::ranges::count(made, name) == 0) {
            policy.answer(name, SCMP_ACT_ERRNO(0));
        }
    }
    policy.answer(unsupported_calls, SCMP_ACT_ERRNO(EOPNOTSUPP));
    // With this flag they stand for fstat, which is too frequent to report and names no path.
    for (const auto& [name, flags] : {std::pair{"newfstatat", 3U}, std::pair{"statx", 2U}}) {
        policy.answer(name, SCMP_ACT_ALLOW, {masked(flags, AT_EMPTY_PATH, AT_EMPTY_PATH)});
        policy.allow(name, {masked(flags, AT_EMPTY_PATH, 0)});
    }
    // Before its version 3, Landlock lets a file that is opened for reading be truncated.
    for (const auto& [name, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
        policy.allow(name, {masked(flags, O_TRUNC, 0)});
        policy.allow(name, {masked(flags, O_ACCMODE, O_WRONLY)});
        policy.allow(name, {masked(flags, O_ACCMODE, O_RDWR)});
    }
    // Not F_SETOWN and its kin, through which a descriptor signals any process.
    policy.allow("fcntl", {{1, SCMP_CMP_LE, F_SETLKW, 0}});
    for (const int command : {F_DUPFD_CLOEXEC, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ}) {
        policy.allow("fcntl", {equal(1, command)});
    }
    for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
        policy.allow("ioctl", {equal(1, request)});
    }
    // Event loops wake themselves through a connected pair. A datagram pair could send elsewhere.
    for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
        policy.allow("socketpair", {equal(0, AF_UNIX), masked(1, 0xF, type)});
    }
    policy.answer("socket", SCMP_ACT_ERRNO(EACCES));
}

void allow_processes(Policy& policy, SyscallFilter::Kind kind) {
    constexpr std::uint64_t escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                      CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    const bool is_copied = kind == SyscallFilter::Kind::copied_process;
    if (is_copied) {
        policy.answer("clone", SCMP_ACT_NOTIFY, {equal(0, CLONE_PARENT | SIGCHLD)});
    }
    if (kind == SyscallFilter::Kind::one_process || is_copied) {
        policy.allow("clone", {masked(0, escapes | CLONE_THREAD, CLONE_THREAD)});
        // Not ENOSYS, which stands for what the sandbox lacks: this is the assignment's limit.
        policy.answer("clone", SCMP_ACT_ERRNO(EPERM), {masked(0, CLONE_PARENT | CLONE_THREAD, 0)});
        policy.answer("fork vfork", SCMP_ACT_ERRNO(EPERM));
    } else {
        policy.allow("clone", {masked(0, escapes, 0)});
        policy.allow("fork vfork");
    }
    if (kind == SyscallFilter::Kind::isolated_processes || is_copied) {
        policy.allow("kill tkill tgkill");
    } else {
        policy.allow("kill tkill tgkill", {equal(0, own_pid)});
        policy.allow("kill", {equal(0, 0)});
    }
    // Every program reads its other limits as it starts, so those calls are not reported. The kernel looks
    // only at the number's lower half, so a larger one could be the CPU's too.
    static_assert(RLIMIT_CPU == 0 && RLIMIT_NLIMITS == 16);
    for (const std::uint64_t bit : {1U, 2U, 4U, 8U}) {
        policy.answer("prlimit64", SCMP_ACT_ALLOW, {equal(0, 0), masked(1, bit, bit)});
    }
    policy.allow("prlimit64", {equal(0, 0), equal(1, RLIMIT_CPU)});
    policy.allow("setrlimit");
    for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_GET_NO_NEW_PRIVS}) {
        policy.allow("prctl", {equal(0, option)});
    }
}

}  // namespace

SyscallFilter::SyscallFilter(Kind kind, Reported reported) : reported_(reported) {
    // A kernel that knows the flag goes on to miss the filter. gVisor does not know it.
    takes_flag_ =
        ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, nullptr) != 0 &&
        errno == EFAULT;
    Policy policy(kind, reported);
    if (kind != Kind::unconfined) {
        policy.allow(allowed_calls);
        allow_files(policy, reported);
        allow_processes(policy, kind);
    } else if (reported != Reported::nothing) {
        policy.allow("kill tkill tgkill timer_create setrlimit");
        policy.allow("prlimit64", {masked(1, 0xF, RLIMIT_CPU)});
    }
    code_ = policy.compile();
    for (std::size_t place = 0; place < code_.size(); ++place) {
        if (code_[place].k == own_pid) {
            own_pid_places_.push_back(place);
        }
    }
}

SyscallFilter& SyscallFilter::of(Kind kind, Reported reported) {
    static std::map<std::pair<Kind, Reported>, SyscallFilter> compiled;
    if (!compiled.contains({kind, reported})) {
        compiled.emplace(std::pair(kind, reported), SyscallFilter(kind, reported));
    }
    return compiled.at({kind, reported});
}

int SyscallFilter::enforce() {
    for (const std::size_t place : own_pid_places_) {
        code_[place].k = ::getpid();
    }
    const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
    // Without SPEC_ALLOW, older kernels slow a filtered process down, which would count as its CPU time.
    const unsigned long flags = (takes_flag_ ? SECCOMP_FILTER_FLAG_SPEC_ALLOW : 0) |
                                (reported_ == Reported::nothing ? 0 : SECCOMP_FILTER_FLAG_NEW_LISTENER);
    return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
}

}  // namespace arbiter
