#pragma once

// The sequential test of a share of points against a bar. See docs/win-rates.md.

#include <array>
#include <set>

#include "games/game.hpp"

namespace arbiter {

struct RateTerms {
    double bar = 0.5;
    std::int64_t least = 1;  // games

    FIELDS(bar, least)
};

struct Rate {
    double value = 0;
    double low = 0;  // a 95% interval, which holds whenever play stopped
    double high = 1;
    std::int64_t games = 0;
    std::int64_t repeats = 0;  // games that an earlier one equals move for move
    bool settled = false;      // the bar lies outside the interval
    double bar = 0;

    FIELDS(value, low, high, games, repeats, settled, bar)
};

class RateTest {
public:
    // The suite has `seats` games for each start, and `cycle` before its starts come round again.
    RateTest(const RateTerms& terms, std::int64_t seats, std::int64_t cycle)
        : terms_(terms), seats_(seats), cycle_(cycle) {}

    // Games with equal `lines` are one piece of evidence. A game without one always counts.
    void add(Value result, std::optional<std::size_t> line);
    bool may_stop() const;
    std::int64_t games() const { return results_[0] + results_[1] + results_[2]; }
    Rate rate() const;

private:
    bool rules_out(double share, bool from_above) const;

    RateTerms terms_;
    std::int64_t seats_;
    std::int64_t cycle_;
    std::array<std::int64_t, 3> results_{};  // losses, draws and wins
    std::set<std::size_t> lines_;
    std::int64_t repeats_ = 0;
};

}  // namespace arbiter
