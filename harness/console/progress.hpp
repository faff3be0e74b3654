#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>

namespace arbiter {

// Writes a line to stderr. Control characters are escaped.
void say(std::string_view message);

// Says what is going on, should it still be after a moment. For a step that cannot count its progress.
class SlowStep {
public:
    explicit SlowStep(std::string activity);

private:
    std::jthread timer_;
};

// On stderr: one line that is redrawn on a terminal, and a plain line now and then elsewhere.
class Progress {
public:
    // For example: "Playing", 1997, "game".
    Progress(std::string activity, std::int64_t total, std::string unit);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    struct Forecast {
        std::optional<std::chrono::duration<double>> time_left;
        std::string waiting_for;  // whose work most of that is, if anyone's
    };

    void advance(std::int64_t count) { done_ += count; }
    std::int64_t left() const { return total_ - done_; }

    // Cheap; redraws are rate-limited.
    void show(const std::function<Forecast()>& forecast);
    void say(std::string_view message);

private:
    using Clock = std::chrono::steady_clock;

    void update(const Forecast& latest);
    std::string line() const;
    void erase();

    std::string activity_;
    std::int64_t total_;
    std::string unit_;
    std::int64_t done_ = 0;
    bool terminal_;
    bool drawn_ = false;
    Forecast forecast_;  // smoothed
    std::string announced_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point updated_ = began_;
    Clock::time_point shown_ = began_;
};

}  // namespace arbiter
