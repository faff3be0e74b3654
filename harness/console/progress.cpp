#include "harness/console/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "common/text.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::chrono::milliseconds patience{1500};
constexpr std::chrono::seconds log_interval{30};

// Ignores errors: a closed stderr must not end a run.
void put(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

bool can_redraw() {
    const char* kind = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_width() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string rough_time(double seconds) {
    if (seconds < 90) {
        return fmt::format("{:.0f} s", std::ceil(seconds));
    }
    return seconds < 90 * 60 ? fmt::format("{:.0f} min", seconds / 60)
                             : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void say(std::string_view message) {
    put(printable(message) + "\n");
}

SlowStep::SlowStep(std::string activity) {
    const BlockedSignals blocked;  // they are for the thread that does the work
    timer_ = std::jthread([activity = std::move(activity)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        if (!std::condition_variable_any().wait_for(lock, stop, patience,
                                                    [&] { return stop.stop_requested(); })) {
            say(activity);
        }
    });
}

Progress::Progress(std::string activity, std::int64_t total, std::string unit)
    : activity_(std::move(activity)), total_(total), unit_(std::move(unit)), terminal_(can_redraw()) {
    if (!terminal_ && total_ > 0) {
        say(activity_ + " " + count_of(total_, unit_));
    }
}

Progress::~Progress() {
    erase();
}

// The time left counts down by itself, and is drawn toward the latest figure over a quarter of the run so
// far.
void Progress::update(const Forecast& latest) {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(updated_, now);
    forecast_.waiting_for = latest.waiting_for;
    if (latest.time_left) {
        const auto counted_down = forecast_.time_left ? *forecast_.time_left - passed : *latest.time_left;
        const double pull =
            std::min(1.0, 4 * (passed / std::min<Clock::duration>(now - began_, log_interval)));
        forecast_.time_left = counted_down + pull * (*latest.time_left - counted_down);
    }
}

void Progress::show(const std::function<Forecast()>& forecast) {
    if (total_ == 0 || Clock::now() - updated_ < redraw_interval) {
        return;
    }
    update(forecast());
    const bool is_news = !forecast_.waiting_for.empty() && forecast_.waiting_for != announced_ &&
                         forecast_.time_left > std::chrono::seconds(3);
    if (!terminal_ && !is_news && Clock::now() - shown_ < log_interval) {
        return;
    }
    announced_ = is_news ? forecast_.waiting_for : announced_;
    shown_ = Clock::now();
    drawn_ = terminal_;
    put(terminal_ ? "\r" + line().substr(0, terminal_width() - 1) + "\x1b[K" : line() + "\n");
}

void Progress::say(std::string_view message) {
    erase();
    arbiter::say(message);
}

std::string Progress::line() const {
    std::string text = fmt::format("{}: {} of {}", activity_, with_commas(done_), count_of(total_, unit_));
    if (forecast_.time_left && done_ < total_) {
        text += fmt::format(", about {} left", rough_time(std::max(forecast_.time_left->count(), 1.0)));
    }
    if (!forecast_.waiting_for.empty()) {
        text += ", waiting for " + replace_all(printable(forecast_.waiting_for), "\n", " ");
    }
    return text;
}

void Progress::erase() {
    if (drawn_) {
        put("\r\x1b[K");
        drawn_ = false;
    }
}

}  // namespace arbiter
