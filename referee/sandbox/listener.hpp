#pragma once

#include <bitset>
#include <csignal>
#include <set>
#include <vector>

#include "referee/sandbox/file_calls.hpp"

namespace arbiter {

// Hears those system calls of one process tree that its seccomp filter reports. It allows no call by what
// lies in the program's memory, so nothing is lost if the program changes that meanwhile.
//
// From calls that send signals it learns which signals are the program's own doing. Calls on files go to
// FileCalls.
class CallListener {
public:
    // A request for a copy, which waits for our answer.
    struct Request {
        std::uint64_t id = 0;
        pid_t caller = 0;
    };

    CallListener() = default;
    // A filter that copies share cannot know their ids, so with `guards_signals` it is the listener that lets
    // a process signal only itself.
    CallListener(Descriptor notices, FileCalls files, bool guards_signals)
        : notices_(std::move(notices)), files_(std::move(files)), guards_signals_(guards_signals) {}

    // Readable while a call waits.
    const Descriptor& descriptor() const { return notices_; }
    // Takes what poll() said of the descriptor. Returns whether a call was waiting.
    bool answer(int events);

    bool may_have_raised(int signal) const { return raised_.test(signal) || has_cpu_limit_; }
    // A limit stays, as a copy inherits it.
    void forget_signals() { raised_.reset(); }

    // One of its processes has waited for a child that never called exit, and it has sent no signal.
    bool has_lost_a_child() const;

    // So many more requests are left waiting. All others are refused.
    void hold_requests(std::size_t count);
    const std::vector<Request>& requests() const { return requests_; }
    // Each is false where the request no longer waits.
    bool is_waiting(const Request& request) const;
    bool let_run(const Request& request) const;
    bool reply(const Request& request, int error) const;
    bool give(const Request& request, int descriptor, int as_number) const;

private:
    void answer_for_files(const seccomp_notif& notice);

    Descriptor notices_;
    FileCalls files_;
    bool guards_signals_ = false;
    std::size_t most_requests_ = 0;
    std::vector<Request> requests_;
    std::bitset<NSIG> raised_;
    bool has_cpu_limit_ = false;
    std::set<pid_t> awaited_;  // both by the ids that the program sees
    std::set<pid_t> exited_;
};

// A child hands its listener to its parent through a pair of sockets. The first makes system calls only.
bool send_descriptor(int socket, int descriptor);
Descriptor receive_descriptor(int socket);

}  // namespace arbiter
