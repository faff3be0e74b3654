#include "referee/sandbox/listener.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>

#include "common/text.hpp"
#include "referee/process/proc_stats.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_children = 10'000;

bool is_in(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::map<int, std::vector<int>> paths_by_call() {
    std::map<int, std::vector<int>> by_number;
    for (const auto& [names, places] : calls_with_paths()) {
        for (const std::string& name : split_words(names)) {
            by_number[::seccomp_syscall_resolve_name(name.c_str())] = places;
        }
    }
    return by_number;
}

// A message of one byte that carries one descriptor.
struct Envelope {
    char byte = 0;
    iovec content{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{.msg_iov = &content,
                   .msg_iovlen = 1,
                   .msg_control = control.data(),
                   .msg_controllen = control.size()};
};

}  // namespace

const std::vector<std::pair<std::string, std::vector<int>>>& calls_with_paths() {
    static const std::vector<std::pair<std::string, std::vector<int>>> calls{
        {"open creat stat lstat access chdir mkdir rmdir unlink", {0}},
        {"openat newfstatat statx faccessat faccessat2 mkdirat unlinkat symlink", {1}},
        {"symlinkat", {2}},
        {"rename link", {0, 1}},
        {"renameat renameat2 linkat", {1, 3}}};
    return calls;
}

bool CallListener::answer(int events) {
    static const auto paths_of = paths_by_call();
    if ((events & POLLIN) == 0) {
        notices_.close();  // the program has ended
        return false;
    }
    seccomp_notif notice{};
    if (::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) {
        return false;
    }
    const seccomp_data& call = notice.data;
    const Request request{notice.id, static_cast<pid_t>(notice.pid)};
    if (call.nr == SYS_clone && requests_.size() < most_requests_) {
        requests_.push_back(request);
        return true;
    }
    bool is_allowed = call.nr != SYS_clone;
    if (const auto places = paths_of.find(call.nr); places != paths_of.end()) {
        for (const int place : places->second) {
            redirect(request.caller, call.args[place], call.nr == SYS_chdir);
        }
    } else if (call.nr == SYS_kill || call.nr == SYS_tkill || call.nr == SYS_tgkill) {
        const auto target = static_cast<pid_t>(call.args[0]);
        is_allowed = !guards_signals_ || (call.nr == SYS_kill && target == 0) ||
                     target == own_process_id(request.caller);
        if (is_allowed) {
            raised_.set(static_cast<std::uint32_t>(call.args[call.nr == SYS_tgkill ? 2 : 1]) % NSIG);
        }
    } else if (call.nr == SYS_wait4) {
        if (const auto child = static_cast<pid_t>(call.args[0]);
            child > 0 && awaited_.size() < most_children) {
            awaited_.insert(child);
        }
    } else if (call.nr == SYS_exit_group) {
        exited_.insert(own_process_id(request.caller));
    } else if (call.nr == SYS_timer_create) {
        raised_.set();  // a timer may send any signal
    } else if (is_allowed) {
        has_cpu_limit_ |=
            static_cast<std::uint32_t>(call.args[call.nr == SYS_prlimit64 ? 1 : 0]) == RLIMIT_CPU &&
            call.args[call.nr == SYS_prlimit64 ? 2 : 1] != 0;
    }
    is_allowed ? let_run(request) : reply(request, ENOSYS);
    return true;
}

bool CallListener::has_lost_a_child() const {
    return raised_.none() && !has_cpu_limit_ && !std::ranges::includes(exited_, awaited_);
}

void CallListener::hold_requests(std::size_t count) {
    most_requests_ = count;
    requests_.clear();
}

bool CallListener::is_waiting(const Request& request) const {
    return TEMP_FAILURE_RETRY(::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_ID_VALID, &request.id)) == 0;
}

bool CallListener::let_run(const Request& request) const {
    seccomp_notif_resp response{.id = request.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    return TEMP_FAILURE_RETRY(::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response)) == 0;
}

bool CallListener::reply(const Request& request, int error) const {
    seccomp_notif_resp response{.id = request.id, .error = -error};
    return TEMP_FAILURE_RETRY(::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response)) == 0;
}

bool CallListener::give(const Request& request, int descriptor, int as_number) const {
    seccomp_notif_addfd order{.id = request.id,
                              .flags = SECCOMP_ADDFD_FLAG_SETFD,
                              .srcfd = static_cast<std::uint32_t>(descriptor),
                              .newfd = static_cast<std::uint32_t>(as_number)};
    return TEMP_FAILURE_RETRY(::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &order)) == as_number;
}

void CallListener::redirect(pid_t thread, std::uint64_t address, bool whole_folder) {
    std::array<char, 512> text{};
    const auto at = static_cast<off_t>(address);
    const auto read_path = [&] { return ::pread(memory_.get(), text.data(), text.size() - 1, at) > 0; };
    // After an exec, the file shows nothing until it is opened anew.
    if (std::exchange(last_thread_, thread) != thread || !read_path()) {
        memory_ = open_as_owner(fmt::format("/proc/{}/mem", thread), O_RDWR);
        read_path();
    }
    const std::string_view path = text.data();
    for (const std::string_view folder : {"/tmp", "/dev/shm"}) {
        // realpath() looks at "/tmp" and then goes on in the same buffer, so that name itself must stay.
        const bool is_redirected =
            path == folder ? whole_folder
                           : is_in(path, folder) && std::ranges::none_of(kept_, [&](const std::string& kept) {
                                 return is_in(path, kept) || is_in(kept, path);
                             });
        if (is_redirected) {
            std::ignore = ::pwrite(memory_.get(), "././././", folder.size(), at);
        }
    }
}

bool send_descriptor(int socket, int descriptor) {
    Envelope envelope;
    cmsghdr* header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_len = CMSG_LEN(sizeof descriptor);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    return ::sendmsg(socket, &envelope.message, 0) == 1;
}

Descriptor receive_descriptor(int socket) {
    Envelope envelope;
    int descriptor = -1;
    if (::recvmsg(socket, &envelope.message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) == 1) {
        if (const cmsghdr* header = CMSG_FIRSTHDR(&envelope.message)) {
            std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
        }
    }
    return Descriptor(descriptor);
}

}  // namespace arbiter
