#pragma once

#include <array>

#include "harness/assignment/tournament.hpp"

namespace arbiter {

// The generalised sequential probability ratio test, on pairs of games: one start from both seats. It
// assumes nothing about how often games are drawn, or how much a start favours a seat.
class Sprt {
public:
    enum class Decision { undecided, h0, h1 };

    explicit Sprt(const SprtTerms& terms);

    // The candidate's half points from one pair, 0 to 4.
    void add(int half_points);

    const SprtTerms& terms() const { return terms_; }
    Decision decision() const;
    double log_likelihood_ratio() const { return ratio_; }
    double lower_bound() const { return lower_; }
    double upper_bound() const { return upper_; }
    const std::array<std::int64_t, 5>& pairs() const { return pairs_; }  // by half points

private:
    double likelihood_loss(double elo) const;

    SprtTerms terms_;
    double lower_;
    double upper_;
    std::array<std::int64_t, 5> pairs_{};
    double ratio_ = 0;
};

inline std::string_view name_of(Sprt::Decision decision) {
    return std::array{"undecided", "H0", "H1"}.at(static_cast<std::size_t>(decision));
}

}  // namespace arbiter
