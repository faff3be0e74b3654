#include "harness/plans/betting.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace arbiter {

void Sample::add(double value, std::optional<std::size_t> line) {
    ++counts_[value];
    ++games_;
    sum_ += value;
    repeats_ += line && !lines_.insert(*line).second ? 1 : 0;
}

bool Sample::is_time_to_look(std::int64_t least) const {
    return games_ >= least && games_ % (seats_ * (1 + std::ssize(counts_) / 50)) == 0;
}

bool Sample::only_repeats() const {
    constexpr std::int64_t enough_repeats = 10;
    return repeats_ >= std::max({games_ - cycle_, cycle_, enough_repeats}) && games_ % cycle_ == 0;
}

// Imagine betting a fixed part of one's money on every game, at odds that are fair if the true mean is
// `mean`. By Ville's inequality, the chance of ever having 40 times as much is then at most 1 in 40. Several
// such bettors share the stake, so that one suits any true mean.
bool Sample::rules_out(double mean, bool from_above, Bounds range) const {
    constexpr std::array parts{0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.98};
    const auto gain = [&](double value) { return from_above ? value - range.low : range.high - value; };
    const double fair = std::max(gain(mean), 1e-12);
    const double weight = 1 - static_cast<double>(repeats_) / static_cast<double>(games_);
    double money = 0;
    for (const double part : parts) {
        double growth = 0;
        for (const auto& [value, count] : counts_) {
            growth += static_cast<double>(count) * std::log(1 - part + part * gain(value) / fair);
        }
        money += std::exp(weight * growth) / parts.size();
    }
    return money >= 40;
}

Bounds Sample::interval(Bounds range) const {
    const auto edge = [&](double outside) {
        double inside = mean();
        for (int step = 0; step < 30; ++step) {
            const double middle = (inside + outside) / 2;
            (rules_out(middle, middle < mean(), range) ? outside : inside) = middle;
        }
        return outside;
    };
    return {edge(range.low), edge(range.high)};
}

}  // namespace arbiter
