#include "harness/plans/win_rate.hpp"

#include <cmath>

namespace arbiter {

void RateTest::add(Value result, std::optional<std::size_t> line) {
    ++results_.at(static_cast<int>(result) + 1);
    repeats_ += line && !lines_.insert(*line).second ? 1 : 0;
}

// Imagine betting a fixed part of one's money on every game, at odds that are fair if the true share is
// `share`. By Ville's inequality, the chance of ever having 40 times as much is then at most 1 in 40. Several
// such bettors share the stake, so that one suits any true share.
bool RateTest::rules_out(double share, bool from_above) const {
    constexpr std::array parts{0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.98};
    const double fair = std::max(from_above ? share : 1 - share, 1e-12);
    const double weight = 1 - static_cast<double>(repeats_) / static_cast<double>(games());
    double money = 0;
    for (const double part : parts) {
        double growth = 0;
        for (int halves = 0; halves < 3; ++halves) {
            growth += static_cast<double>(results_.at(from_above ? halves : 2 - halves)) *
                      std::log(1 - part + part * halves / 2 / fair);
        }
        money += std::exp(weight * growth) / parts.size();
    }
    return money >= 40;
}

bool RateTest::may_stop() const {
    // Where every game since the first cycle has repeated one, more would too.
    constexpr std::int64_t enough_repeats = 10;
    const bool only_repeats =
        repeats_ >= std::max({games() - cycle_, cycle_, enough_repeats}) && games() % cycle_ == 0;
    return games() >= terms_.least && games() % seats_ == 0 &&
           (only_repeats || rules_out(terms_.bar, true) || rules_out(terms_.bar, false));
}

Rate RateTest::rate() const {
    const double value =
        static_cast<double>(results_[1] + 2 * results_[2]) / static_cast<double>(2 * games());
    const auto edge = [&](double outside) {
        double inside = value;
        for (int step = 0; step < 30; ++step) {
            const double middle = (inside + outside) / 2;
            (rules_out(middle, middle < value) ? outside : inside) = middle;
        }
        return outside;
    };
    return {value,     edge(0),  edge(1),
            games(),   repeats_, rules_out(terms_.bar, true) || rules_out(terms_.bar, false),
            terms_.bar};
}

}  // namespace arbiter
