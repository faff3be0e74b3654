#include "harness/plans/average.hpp"

#include <algorithm>
#include <numeric>

namespace arbiter {
namespace {

// Of the suite's points.
constexpr double clear_within = 0.05;

// No score is known to be the highest, so there is room for ones well above those seen.
Bounds range_of_scores(const Sample& sample, const AverageTerms& terms) {
    const double highest = sample.seen().high;
    return {std::min(terms.floor, sample.seen().low),
            std::max(terms.bar, highest + std::max(highest - sample.mean(), (highest - terms.floor) / 10))};
}

bool has_interval(const Sample& sample, const AverageTerms& terms) {
    return terms.is_sampled && terms.best == 0 && !sample.only_repeats();
}

}  // namespace

double mean_of(std::span<const double> values, std::int64_t best) {
    std::vector<double> kept(values.begin(), values.end());
    std::ranges::sort(kept, std::greater());
    kept.resize(best > 0 ? std::min<std::size_t>(best, kept.size()) : kept.size());
    return std::accumulate(kept.begin(), kept.end(), 0.0) / static_cast<double>(kept.size());
}

// Below the bar the mark goes by the mean itself, so that must be known closely too.
bool may_stop(const Sample& sample, const AverageTerms& terms) {
    if (!sample.is_time_to_look(terms.least)) {
        return false;
    }
    const Bounds range = range_of_scores(sample, terms);
    if (sample.only_repeats() || sample.is_above(terms.bar, range)) {
        return true;
    }
    const double zero = terms.zero.value_or(terms.floor);
    const double slack = clear_within * (terms.bar - zero);
    const double mean = std::max(sample.mean(), zero);
    return sample.is_below(terms.bar, range) &&
           (terms.is_all_or_nothing || (sample.is_below(mean + slack, range) &&
                                        (mean - slack <= zero || sample.is_above(mean - slack, range))));
}

Mean mean_of(const Sample& sample, std::vector<double> values, const AverageTerms& terms) {
    const auto in_own_terms = [&](Bounds bounds) {
        return terms.sign > 0 ? bounds : Bounds{0 - bounds.high, 0 - bounds.low};
    };
    const double value = mean_of(values, terms.best);
    Mean mean{terms, std::move(values), terms.sign * value + 0.0, in_own_terms({value, value}), {}, true};
    if (has_interval(sample, terms)) {
        const Bounds range = range_of_scores(sample, terms);
        mean.range = in_own_terms(range);
        mean.interval = in_own_terms(sample.interval(range));
        mean.settled = sample.is_above(terms.bar, range) || sample.is_below(terms.bar, range);
    }
    return mean;
}

}  // namespace arbiter
