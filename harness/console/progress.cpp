#include "harness/console/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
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

Progress::Progress(std::string activity, std::int64_t total, std::string unit)
    : activity_(std::move(activity)), total_(total), unit_(std::move(unit)), terminal_(can_redraw()) {
    if (!terminal_ && total_ > 0) {
        say(activity_ + " " + count_of(total_, unit_));
    }
}

Progress::~Progress() {
    erase();
}

void Progress::advance_cached(std::int64_t count) {
    done_ += count;
    cached_ += count;
}

void Progress::show() {
    if (Clock::now() - shown_ < (terminal_ ? redraw_interval : log_interval)) {
        return;
    }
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
    if (done_ > cached_ && done_ < total_) {
        const std::chrono::duration<double> spent = Clock::now() - began_;
        const double each = spent.count() / static_cast<double>(done_ - cached_);
        text += fmt::format(", about {} left", rough_time(each * static_cast<double>(total_ - done_)));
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
