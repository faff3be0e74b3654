#pragma once

// The sequential test of a mean score against a bar. See docs/reference/averages.md.

#include <span>
#include <string>
#include <vector>

#include "harness/plans/betting.hpp"

namespace arbiter {

// Where less is better, `sign` is -1. A game's *value* is then its measure negated, and so are these figures.
struct AverageTerms {
    std::string measure;
    int sign = 1;
    double bar = 0;
    double floor = 0;            // what a fault is worth; no game is worth less
    std::optional<double> zero;  // unless it is what a player gets
    bool is_all_or_nothing = false;
    std::int64_t least = 1;  // games
    std::int64_t best = 0;   // how many games are kept; 0 for all
    bool is_sampled = true;  // its games are draws, and not a fixed list

    FIELDS(measure, sign, bar, floor, zero, is_all_or_nothing, least, best, is_sampled)
};

struct Mean {
    AverageTerms terms;
    std::vector<double> values;  // of the games, in order
    // These are in the measure's own terms.
    double value = 0;
    Bounds interval;              // 95%, or just the value where there is no `range`
    std::optional<Bounds> range;  // within which the interval takes every game to lie
    bool settled = false;         // more games would not move it across the bar

    FIELDS(terms, values, value, interval, range, settled)
};

// Of the `best` highest, or with 0 of all.
double mean_of(std::span<const double> values, std::int64_t best);

bool may_stop(const Sample& sample, const AverageTerms& terms);
Mean mean_of(const Sample& sample, std::vector<double> values, const AverageTerms& terms);

}  // namespace arbiter
