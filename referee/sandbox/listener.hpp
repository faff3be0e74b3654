#pragma once

#include <bitset>
#include <csignal>
#include <vector>

#include "common/files.hpp"

namespace arbiter {

// Hears those system calls of one process tree that its seccomp filter reports, and lets each go on. It
// forbids nothing, so nothing is lost if the program changes a call's arguments meanwhile.
//
// From calls that send signals it learns which signals are the program's own doing. In calls on files it
// turns "/tmp/name" into "././/name", in the program's memory: without a mount namespace, that is how the
// machine's temporary folders become the program's working folder.
class CallListener {
public:
    CallListener() = default;
    // Paths in or above the `kept` ones are left as they are.
    CallListener(Descriptor notices, std::vector<std::string> kept)
        : notices_(std::move(notices)), kept_(std::move(kept)) {}

    // Readable while a call waits.
    const Descriptor& descriptor() const { return notices_; }
    // Takes what poll() said of the descriptor. Returns whether a call was waiting.
    bool answer(int events);

    bool may_have_raised(int signal) const { return raised_.test(signal); }

private:
    void redirect(pid_t thread, std::uint64_t address, bool whole_folder);

    Descriptor notices_;
    std::vector<std::string> kept_;
    std::bitset<NSIG> raised_;
    pid_t last_thread_ = 0;
    Descriptor memory_;  // that thread's
};

// The calls that take paths, each with the places of those among its arguments.
const std::vector<std::pair<std::string, std::vector<int>>>& calls_with_paths();

// A child hands its listener to its parent through a pair of sockets. The first makes system calls only.
bool send_descriptor(int socket, int descriptor);
Descriptor receive_descriptor(int socket);

}  // namespace arbiter
