#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace arbiter {

// Writes a line to stderr. Control characters are escaped.
void say(std::string_view message);

// On stderr: one line that is redrawn on a terminal, and a plain line now and then elsewhere.
class Progress {
public:
    // For example: "Playing", 1997, "game".
    Progress(std::string activity, std::int64_t total, std::string unit);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void advance(std::int64_t count) { done_ += count; }
    // For cached work, which is left out of the estimate of the time remaining.
    void advance_cached(std::int64_t count);

    // Cheap; redraws are rate-limited.
    void show();
    void say(std::string_view message);

private:
    using Clock = std::chrono::steady_clock;

    std::string line() const;
    void erase();

    std::string activity_;
    std::int64_t total_;
    std::string unit_;
    std::int64_t done_ = 0;
    std::int64_t cached_ = 0;
    bool terminal_;
    bool drawn_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point shown_ = began_;
};

}  // namespace arbiter
