#pragma once

#include "referee/process/ticker.hpp"

namespace arbiter {

inline constexpr int interrupted_status = 130;

class Interrupted : public Terminated {
public:
    const char* what() const noexcept override { return "interrupted"; }
};

// From here on Ctrl-C, SIGTERM and SIGHUP end the program at once, which leaves the record intact. A
// closed pipe or a file size limit becomes an error that can be explained.
void handle_signals();

// While one exists, the first such signal only sets a flag, so that referees can be stopped cleanly.
class DeferInterrupt {
public:
    DeferInterrupt();
    DeferInterrupt(const DeferInterrupt&) = delete;
    DeferInterrupt& operator=(const DeferInterrupt&) = delete;
    ~DeferInterrupt();
};

// As such a signal would, for the other threads.
void interrupt();
void throw_if_interrupted();

}  // namespace arbiter
