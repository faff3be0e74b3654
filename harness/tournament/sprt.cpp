#include "harness/tournament/sprt.hpp"

#include <cmath>

namespace arbiter {

Sprt::Sprt(const SprtTerms& terms)
    : terms_(terms),
      lower_(std::log(terms.beta / (1 - terms.alpha))),
      upper_(std::log((1 - terms.beta) / terms.alpha)) {}

void Sprt::add(int half_points) {
    ++pairs_.at(half_points);
    ratio_ = likelihood_loss(terms_.elo0) - likelihood_loss(terms_.elo1);
}

Sprt::Decision Sprt::decision() const {
    return ratio_ >= upper_ ? Decision::h1 : ratio_ <= lower_ ? Decision::h0 : Decision::undecided;
}

// How much log-likelihood is lost by holding the mean score to what `elo` predicts. That is the maximum, over
// the Lagrange multiplier t, of the concave sum of count * log(1 + t * (score - mean)).
double Sprt::likelihood_loss(double elo) const {
    const double mean = 1 / (1 + std::pow(10, -elo / 400));
    const auto sum = [&](auto term) {
        double total = 0;
        for (int half_points = 0; half_points < std::ssize(pairs_); ++half_points) {
            total += pairs_[half_points] > 0
                         ? static_cast<double>(pairs_[half_points]) * term(half_points / 4.0 - mean)
                         : 0;
        }
        return total;
    };
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    double middle = 0;
    for (int halvings = 0; halvings < 40; ++halvings) {
        middle = (low + high) / 2;
        (sum([&](double excess) { return excess / (1 + middle * excess); }) > 0 ? low : high) = middle;
    }
    return sum([&](double excess) { return std::log1p(middle * excess); });
}

}  // namespace arbiter
