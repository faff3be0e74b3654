#include "referee/play/hang_rule.hpp"

#include <algorithm>

namespace arbiter {

void HangRule::take(bool timed_out) {
    ++taken_;
    streak_ = timed_out ? streak_ + 1 : 0;
    note_timeouts(taken_ >= safe_until_ ? std::min(streak_, max_timeouts_) : 0);
    if (streak_ >= max_timeouts_ && taken_ >= safe_until_) {
        const std::size_t later = games_ - taken_;
        const std::size_t count = std::min(later, most_probes);
        for (std::size_t step = count; step > 0; --step) {
            const std::size_t probe = (taken_ + step * later / count - 1) / block_ * block_;
            if (probe >= taken_ && (probes_.empty() || probes_.back() != probe)) {
                probes_.push_back(probe);
            }
        }
    }
}

void HangRule::resolve(const std::function<std::optional<bool>(std::size_t)>& timed_out) {
    for (int timeouts = max_timeouts_; const std::size_t probe : probes_) {
        const std::optional<bool> is_late = timed_out(probe);
        if (!is_late) {
            return;
        }
        if (!*is_late) {
            safe_until_ = probe + 1;
            streak_ = 0;
            probes_.clear();
            return;
        }
        note_timeouts(++timeouts);
    }
    is_hung_ = !probes_.empty();
}

void HangRule::note_timeouts(int count) {
    progress_ = std::max(progress_, count / (max_timeouts_ + static_cast<double>(most_probes)));
}

Reason HangRule::reason() const {
    return {Code::skipped, {{"timeouts", max_timeouts_}, {"probes", std::ssize(probes_)}}};
}

int HangRule::timeouts_left() const {
    return streak_ < max_timeouts_ ? max_timeouts_ - streak_ : max_timeouts_;
}

}  // namespace arbiter
