#include "referee/sandbox/listener.hpp"

#include <fcntl.h>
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

#include "referee/process/proc_stats.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_children = 10'000;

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

bool CallListener::answer(int events) {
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
    if (FileCalls::takes(call.nr)) {
        answer_for_files(notice);
        return true;
    }
    bool is_allowed = call.nr != SYS_clone;
    if (call.nr == SYS_kill || call.nr == SYS_tkill || call.nr == SYS_tgkill) {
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

void CallListener::answer_for_files(const seccomp_notif& notice) {
    std::optional<FileCalls::Outcome> outcome = files_.make(notice);
    if (!outcome) {
        let_run({notice.id});
        return;
    }
    std::int64_t value = outcome->value;
    if (outcome->file) {
        const BlockedSignals blocked;
        seccomp_notif_addfd order{.id = notice.id,
                                  .srcfd = static_cast<std::uint32_t>(outcome->file.get()),
                                  .newfd_flags = outcome->closes_on_exec ? O_CLOEXEC : 0U};
        value = ::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &order);
        value = value < 0 ? -errno : value;
    }
    seccomp_notif_resp response{.id = notice.id,
                                .val = std::max<std::int64_t>(value, 0),
                                .error = static_cast<int>(std::min<std::int64_t>(value, 0))};
    if (TEMP_FAILURE_RETRY(::ioctl(notices_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response)) != 0) {
        files_.keep_for_restart(notice, std::move(*outcome));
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
