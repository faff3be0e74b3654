#include "referee/supervisor/warm_parent.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr Duration longest_fork = std::chrono::milliseconds(250);

// Copies have their parent's addresses, which are chance to a faulty program. So a parent lasts only this
// many times as long as it took to start.
constexpr int lifetime_in_starts = 50;

}  // namespace

WarmParent::WarmParent(const Box& box, std::unique_ptr<Child> child, std::shared_ptr<CallListener> listener,
                       HeadAndTail errors, const Usage& usage, Duration spare)
    : box_(box),
      child_(std::move(child)),
      listener_(std::move(listener)),
      errors_(std::move(errors)),
      stats_(child_->pid(), false),
      usage_(usage),
      spare_(spare),
      end_(wall_clock() + lifetime_in_starts * usage.cpu),
      request_(listener_->requests().front()) {}

bool WarmParent::is_worn() {
    return wall_clock() > end_ || stats_.cpu() - usage_.cpu > spare_ * 3 / 4;
}

bool WarmParent::wait_for_requests(std::size_t count) {
    listener_->hold_requests(count);
    const Duration deadline = wall_clock() + longest_fork;
    while (listener_->requests().size() < count && wall_clock() < deadline) {
        pollfd event{listener_->descriptor().get(), POLLIN, 0};
        if (::poll(&event, 1, 10) > 0) {
            listener_->answer(event.revents);
        }
    }
    return listener_->requests().size() == count;
}

bool WarmParent::fork() {
    if (!std::exchange(is_accepted_, true)) {
        if (!listener_->reply(request_, 0) || !wait_for_requests(1)) {
            return false;
        }
        request_ = listener_->requests().front();
    }
    if (!listener_->is_waiting(request_) || !box_.tie(child_->pid()) || !listener_->let_run(request_) ||
        !wait_for_requests(2)) {
        return false;
    }
    request_ = listener_->requests().front();
    copys_request_ = listener_->requests().back();
    if (request_.caller != child_->pid()) {
        std::swap(request_, copys_request_);
    }
    const pid_t copy = copys_request_.caller;
    if (request_.caller != child_->pid() || copy == child_->pid() ||
        !is_cut_off(child_->pid(), box_.scratch_inside()) || ::setpgid(copy, copy) != 0) {
        return false;
    }
    copy_ = std::make_unique<Child>(copy);
    listener_->forget_signals();
    return box_.tie(copy) && stats_.cpu() - usage_.cpu <= spare_ && listener_->is_waiting(request_);
}

std::unique_ptr<Child> WarmParent::release_copy(const std::vector<int>& descriptors) {
    box_.hand_over(descriptors);
    bool is_waiting = true;
    for (int number = 0; const int descriptor : descriptors) {
        const Descriptor null = descriptor < 0 ? open_file("/dev/null", O_RDWR) : Descriptor();
        is_waiting = is_waiting && listener_->give(copys_request_, null ? null.get() : descriptor, number++);
    }
    if (!is_waiting || !listener_->reply(copys_request_, ENOSYS)) {
        throw LostCopy();
    }
    return std::move(copy_);
}

void WarmParent::stop_if_awake() {
    if (!listener_->is_waiting(request_)) {
        child_->stop();
    }
}

}  // namespace arbiter
