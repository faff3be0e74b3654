#pragma once

// Evidence that a failure is the machine's. None of it is anything that a program says.

#include "referee/sandbox/box.hpp"

namespace arbiter {

// The machine killed or limited a program. Like any fault of ours, it is tried again and is no verdict.
class MachineFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws if a limit that we inherited, or a full disk, may be why a program failed.
void check_machine_limits(const Box& box, const Exit& exit, Bytes peak_memory);

class MemoryWatch {
public:
    explicit MemoryWatch(Bytes needed);
    // Throws if less than is needed is free, or the kernel has killed a process for memory since this was
    // made.
    void check() const;

private:
    Bytes needed_;
    std::int64_t kills_;
};

}  // namespace arbiter
