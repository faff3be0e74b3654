#pragma once

#include <linux/filter.h>

#include <vector>

namespace arbiter {

// The system calls that a program may make. All others fail with an error, and none kills it.
class SyscallFilter {
public:
    enum class Kind {
        one_process,         // threads only, and signals only to itself
        copied_process,      // the same, for a warm parent and its copies: a CallListener holds them to it
        processes,           // may fork, and signal its first process or its whole group
        isolated_processes,  // may fork and signal, where another layer keeps signals inside
        unconfined
    };
    // Of the allowed calls, those that wait for a CallListener. Changes to files' modes, times and lengths
    // wait for it whenever signals do.
    enum class Reported { nothing, signals, signals_and_paths };

    // Compiled once for each pair.
    static SyscallFilter& of(Kind kind, Reported reported);

    // For a child about to exec. Returns the listener's descriptor, 0 if nothing is reported, or -1.
    int enforce();

private:
    SyscallFilter(Kind kind, Reported reported);

    Reported reported_;
    bool takes_flag_;
    std::vector<sock_filter> code_;
    std::vector<std::size_t> own_pid_places_;
};

}  // namespace arbiter
