#pragma once

// The sequential test of a share of points against a bar. See docs/reference/win-rates.md.

#include "harness/plans/betting.hpp"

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
    std::optional<double> counted;  // the plain share, where `value` has the luck taken out or is exact
    bool is_exact = false;

    FIELDS(value, low, high, games, repeats, settled, bar, counted, is_exact)
};

// The sample's values are shares of a game's points. With the luck taken out, one may lie beyond 0 or 1.
bool may_stop(const Sample& sample, const RateTerms& terms);
Rate rate_of(const Sample& sample, const RateTerms& terms);

}  // namespace arbiter
