#include "harness/plans/win_rate.hpp"

#include <algorithm>

namespace arbiter {
namespace {

Bounds range_of_shares(const Sample& sample) {
    return {std::min(sample.seen().low, 0.0), std::max(sample.seen().high, 1.0)};
}

bool is_rate_settled(const Sample& sample, double bar) {
    return sample.is_above(bar, range_of_shares(sample)) || sample.is_below(bar, range_of_shares(sample));
}

}  // namespace

bool may_stop(const Sample& sample, const RateTerms& terms) {
    return sample.is_time_to_look(terms.least) &&
           (sample.only_repeats() || is_rate_settled(sample, terms.bar));
}

Rate rate_of(const Sample& sample, const RateTerms& terms) {
    const auto share = [](double value) { return std::clamp(value, 0.0, 1.0); };
    const auto [low, high] = sample.interval(range_of_shares(sample));
    return {share(sample.mean()),
            share(low),
            share(high),
            sample.games(),
            sample.repeats(),
            is_rate_settled(sample, terms.bar),
            terms.bar};
}

}  // namespace arbiter
