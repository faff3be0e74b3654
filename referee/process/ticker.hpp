#pragma once

#include <csignal>

#include "common/units.hpp"

namespace arbiter {

inline constexpr Duration tick = std::chrono::milliseconds(10);

// SIGTERM asked the referee to stop.
class Terminated : public std::exception {};

// While one exists, a signal interrupts any wait at every tick. So a referee can wait for a move in a
// plain read(), with no poll() before it, and still never sleep past a deadline.
class Ticker {
public:
    Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    ~Ticker();

    // Whether there was a tick since the last call. Throws Terminated.
    static bool take();
    static bool due();
    // From now on SIGTERM unwinds the stack, so that temporary folders are removed.
    static void catch_termination();
};

// Holds signals back, for code that cannot stand an interrupted call.
class BlockedSignals {
public:
    BlockedSignals();
    BlockedSignals(const BlockedSignals&) = delete;
    BlockedSignals& operator=(const BlockedSignals&) = delete;
    ~BlockedSignals();

private:
    sigset_t before_{};
};

inline Duration wall_clock() {
    return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace arbiter
