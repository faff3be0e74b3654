#pragma once

#include <linux/filter.h>

#include <vector>

namespace arbiter {

// The system calls that a program may make. All others fail with an error, and none kills it.
class SyscallFilter {
public:
    enum class Kind {
        one_process,        // threads only, and signals only to itself
        processes,          // may fork, and signal its first process or its whole group
        isolated_processes  // may fork and signal, where another layer keeps signals inside
    };

    // Compiled once for each kind.
    static SyscallFilter& of(Kind kind);

    // For a child about to exec.
    bool enforce();

private:
    explicit SyscallFilter(Kind kind);

    std::vector<sock_filter> code_;
    std::vector<std::size_t> own_pid_places_;
};

}  // namespace arbiter
