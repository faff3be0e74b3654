#pragma once

// A warm parent is a confined process that has done a program's start-up, and is copied for each game.
//
// All is said through one call, clone(CLONE_PARENT | SIGCHLD), which the filter reports to us:
//   1. The first call is the offer. We answer 0, and the process closes its descriptors and calls again.
//   2. For a copy we let that call run, and the copy is then our own child. Both call once more.
//   3. The parent's call is left waiting. The copy is given its pipes, and an error, on which it goes on.
//
// In a task that grants a set-up the parent runs the student's code, so it is not trusted. It runs only
// between games, and no copy is used unless the parent is waiting and has no way to hear from it.

#include <memory>

#include "referee/process/proc_stats.hpp"
#include "referee/process/streams.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {

class LostCopy : public std::exception {};

class WarmParent {
public:
    // Takes over a process whose offer the listener holds. It may use `spare` more CPU time, for all its
    // copies.
    WarmParent(const Box& box, std::unique_ptr<Child> child, std::shared_ptr<CallListener> listener,
               HeadAndTail errors, const Usage& usage, Duration spare);

    // Whether it is time for a new parent.
    bool is_worn();
    // Makes the next copy, which then waits. After false, the parent is of no more use.
    bool fork();
    // Lets that copy go on, with these descriptors as in Launch. Throws LostCopy if it no longer waits.
    std::unique_ptr<Child> release_copy(const std::vector<int>& descriptors);
    // A timer can wake it while a copy plays. To be called at every tick.
    void stop_if_awake();

    const std::shared_ptr<CallListener>& listener() const { return listener_; }
    // What a fresh process would have written and used by the point at which a copy begins.
    const HeadAndTail& errors() const { return errors_; }
    const Usage& usage() const { return usage_; }

private:
    bool wait_for_requests(std::size_t count);

    const Box& box_;
    std::unique_ptr<Child> child_;
    std::shared_ptr<CallListener> listener_;
    HeadAndTail errors_;
    ProcStats stats_;
    Usage usage_;
    Duration spare_;
    Duration end_;
    CallListener::Request request_;
    bool is_accepted_ = false;
    std::unique_ptr<Child> copy_;
    CallListener::Request copys_request_;
};

}  // namespace arbiter
