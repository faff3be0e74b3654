#pragma once

#include <algorithm>

#include "referee/process/ticker.hpp"

namespace arbiter {

// When to look again at something that a whole cluster shares. Each look that finds no news doubles the wait.
class BackOff {
public:
    BackOff(Duration shortest, Duration longest) : shortest_(shortest), longest_(longest) {}

    bool is_due() const { return wall_clock() >= looked_at_ + interval_; }
    Duration interval() const { return interval_; }
    void looked(bool found_news) {
        looked_at_ = wall_clock();
        interval_ = std::clamp(found_news ? shortest_ : 2 * interval_, shortest_, longest_);
    }

private:
    Duration shortest_;
    Duration longest_;
    Duration interval_{};
    Duration looked_at_{};
};

}  // namespace arbiter
