#include "harness/tournament/ratings.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/assignment/tournament.hpp"

namespace arbiter {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

constexpr double elo_per_logit = 400 / std::numbers::ln10;
constexpr double normal_quantile = 1.959964;
constexpr int largest_group = 5'000;  // the fit holds a few square matrices of this size
constexpr int most_steps = 200;

// How much evidence, in games between equals, it takes to move a dispersion halfway from what is assumed.
constexpr double group_prior_weight = 8 * 0.25;
constexpr double player_prior_weight = 20 * 0.25;

double expected_score(double lead) {
    return 1 / (1 + std::exp(-lead));
}

double log_expected_score(double lead) {
    return std::min(lead, 0.0) - std::log1p(std::exp(-std::abs(lead)));
}

void add_link(Matrix& matrix, const GameSet& set, double weight) {
    matrix(set.one, set.one) += weight;
    matrix(set.another, set.another) += weight;
    matrix(set.one, set.another) -= weight;
    matrix(set.another, set.one) -= weight;
}

using Links = std::vector<std::vector<int>>;

// A breadth-first search that marks and returns the unmarked players it finds.
std::vector<int> reachable(const Links& links, int from, std::vector<bool>& marked) {
    std::vector<int> found{from};
    marked[from] = true;
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const int player : links[found[next]]) {
            if (!marked[player]) {
                marked[player] = true;
                found.push_back(player);
            }
        }
    }
    return found;
}

// Zermelo's condition: however the players are split in two, each part has scored against the other.
bool has_finite_fit(int players, const std::vector<GameSet>& sets) {
    return std::ranges::all_of(std::array{false, true}, [&](bool backward) {
        Links links(players);
        for (const GameSet& set : sets) {
            const auto [from, to] =
                backward ? std::pair(set.another, set.one) : std::pair(set.one, set.another);
            if (set.half_points > 0) {
                links[from].push_back(to);
            }
            if (set.half_points < 2 * set.games) {
                links[to].push_back(from);
            }
        }
        std::vector<bool> marked(players);
        return std::ssize(reachable(links, 0, marked)) == players;
    });
}

// One connected group, with strengths in natural log-odds.
class Fit {
public:
    Fit(int players, const std::vector<GameSet>& sets, double prior)
        : sets_(sets), prior_(prior), strengths_(Vector::Zero(players)) {
        for (int steps = 0; steps < most_steps && newton_step(); ++steps) {
        }
    }

    Vector strengths() const { return strengths_.array() - strengths_.mean(); }

    // The diagonal of the sandwich estimate, for strengths that are centred on their mean.
    Vector variances() const {
        const Eigen::Index count = strengths_.size();
        const Vector spread = dispersions();
        Matrix noise = prior_information().asDiagonal();
        for (const GameSet& set : sets_) {
            add_link(noise, set, information(set) * (spread[set.one] + spread[set.another]) / 2);
        }
        Matrix centring = Matrix::Identity(count, count);
        centring.array() -= 1.0 / static_cast<double>(count);
        const Matrix influence = information_matrix().llt().solve(centring);
        return (noise * influence).cwiseProduct(influence).colwise().sum();
    }

private:
    double expected_share(const GameSet& set) const {
        return expected_score(strengths_[set.one] - strengths_[set.another]);
    }
    double residual(const GameSet& set) const {
        return set.half_points / 2.0 - set.games * expected_share(set);
    }

    double information(const GameSet& set) const {
        const double share = expected_share(set);
        return set.games * share * (1 - share);
    }

    Vector prior_information() const {
        return strengths_.unaryExpr(
            [this](double own) { return prior_ * expected_score(own) * expected_score(-own); });
    }

    double log_likelihood(const Vector& strengths) const {
        double sum = 0;
        for (const double own : strengths) {
            sum += prior_ * (log_expected_score(own) - own / 2);
        }
        for (const GameSet& set : sets_) {
            const double lead = strengths[set.one] - strengths[set.another];
            sum += set.games * log_expected_score(lead) - (set.games - set.half_points / 2.0) * lead;
        }
        return sum;
    }

    Matrix information_matrix() const {
        Matrix matrix = prior_information().asDiagonal();
        for (const GameSet& set : sets_) {
            add_link(matrix, set, information(set));
        }
        // Without a prior nothing else fixes the mean.
        matrix.array() += prior_ > 0 ? 0 : 1.0 / static_cast<double>(strengths_.size());
        return matrix;
    }

    // One step of Newton's method, shortened where it would overshoot. False once there is nothing to gain.
    bool newton_step() {
        Vector gradient =
            strengths_.unaryExpr([this](double own) { return prior_ * (0.5 - expected_score(own)); });
        for (const GameSet& set : sets_) {
            const double excess = residual(set);
            gradient[set.one] += excess;
            gradient[set.another] -= excess;
        }
        Vector step = information_matrix().llt().solve(gradient);
        const double length = step.cwiseAbs().maxCoeff();
        if (length > 0.1) {
            step *= std::min(1.0, 8 / length);
            const double before = log_likelihood(strengths_);
            for (int halvings = 0; halvings < 30 && log_likelihood(strengths_ + step) < before; ++halvings) {
                step /= 2;
            }
        }
        strengths_ += step;
        return length > 1e-7;
    }

    // How far each player's sets scatter, against what independent games without draws would. Draws, and
    // starts that favour a seat, bring it below 1; a game that is only repeated takes it above.
    Vector dispersions() const {
        Vector seen = Vector::Zero(strengths_.size());
        Vector expected = seen;
        // The fit has absorbed one set's worth of scatter for each strength.
        const double free_share =
            std::max(0.0, 1 - static_cast<double>(strengths_.size() - 1) / static_cast<double>(sets_.size()));
        for (const GameSet& set : sets_) {
            for (const int player : {set.one, set.another}) {
                seen[player] += residual(set) * residual(set);
                expected[player] += information(set) * free_share;
            }
        }
        const double pooled =
            (seen.sum() / 2 + group_prior_weight) / (expected.sum() / 2 + group_prior_weight);
        return (seen.array() + pooled * player_prior_weight) / (expected.array() + player_prior_weight);
    }

    const std::vector<GameSet>& sets_;
    double prior_;
    Vector strengths_;
};

std::vector<std::vector<int>> groups_of(int players, const std::vector<GameSet>& sets) {
    Links links(players);
    for (const GameSet& set : sets) {
        links[set.one].push_back(set.another);
        links[set.another].push_back(set.one);
    }
    std::vector<std::vector<int>> groups;
    std::vector<bool> marked(players);
    for (int player = 0; player < players; ++player) {
        if (!marked[player] && !links[player].empty()) {
            groups.push_back(reachable(links, player, marked));
        }
    }
    return groups;
}

}  // namespace

Ratings fit_ratings(int players, const std::vector<GameSet>& sets, double prior) {
    const std::vector<std::vector<int>> groups = groups_of(players, sets);
    std::vector<std::pair<int, int>> places(players);  // the group, and the place in it
    for (int group = 0; group < std::ssize(groups); ++group) {
        if (std::ssize(groups[group]) > largest_group) {
            throw InputError(with_commas(std::ssize(groups[group])) +
                             " players are linked by games, and at most " + with_commas(largest_group) +
                             " can be rated together");
        }
        for (int place = 0; place < std::ssize(groups[group]); ++place) {
            places[groups[group][place]] = {group, place};
        }
    }
    std::vector<std::vector<GameSet>> own_sets(groups.size());
    for (const GameSet& set : sets) {
        own_sets[places[set.one].first].push_back(
            {places[set.one].second, places[set.another].second, set.games, set.half_points});
    }

    Ratings ratings{.players = std::vector<std::optional<Rating>>(players)};
    for (const std::vector<int>& members : groups) {
        const std::vector<GameSet>& own = own_sets[ratings.groups++];
        const auto count = static_cast<int>(members.size());
        const bool needs_prior = prior == 0 && !has_finite_fit(count, own);
        ratings.needed_prior = ratings.needed_prior || needs_prior;
        const Fit fit(count, own, needs_prior ? default_prior : prior);
        const Vector strengths = fit.strengths();
        const Vector variances = fit.variances();
        for (int place = 0; place < count; ++place) {
            ratings.players[members[place]] = {elo_per_logit * strengths[place],
                                               elo_per_logit * normal_quantile * std::sqrt(variances[place]),
                                               ratings.groups};
        }
    }
    return ratings;
}

}  // namespace arbiter
