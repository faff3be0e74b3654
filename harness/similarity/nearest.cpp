#include "harness/similarity/nearest.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace arbiter {
namespace {

// A fingerprint leads only to this many of its holders, so common code costs no more than rare code.
constexpr std::size_t most_holders_followed = 32;
// In a smaller class, a few friends would be much of it.
constexpr double least_class = 30;
// What a program weighs at the least, so that a tiny or a wholly common one is not a copy of every other.
constexpr double least_weight = 10;
constexpr double least_mean_weight = 0.25;

// 1 for code that at most two have, and nearly 0 for what all have.
double weight_by_holders(std::size_t holders, std::size_t programs) {
    const double others = std::max(static_cast<double>(holders) - 1, 1.0);
    const double rarity =
        1 - std::log(others) / std::log(std::max(static_cast<double>(programs), least_class));
    return rarity * rarity;
}

class PrintIndex {
public:
    explicit PrintIndex(const std::vector<Fingerprints>& programs)
        : shared_(programs.size()), weights_(programs.size()), sums_(programs.size()) {
        for (std::size_t program = 0; program < programs.size(); ++program) {
            for (const GramHash hash : programs[program]) {
                holdings_.emplace_back(hash, program);
            }
        }
        std::sort(holdings_.begin(), holdings_.end());
        for (auto first = holdings_.begin(); first != holdings_.end();) {
            const auto end = std::find_if(first, holdings_.end(),
                                          [&](const Holding& next) { return next.first != first->first; });
            add_print({first, end});
            first = end;
        }
        for (std::size_t program = 0; program < programs.size(); ++program) {
            const auto count = static_cast<double>(programs[program].size());
            weights_[program] = std::max({weights_[program], least_weight, least_mean_weight * count});
        }
    }

    // By an estimate, which is exact unless a fingerprint has more holders than are followed.
    std::vector<std::size_t> neighbours(std::size_t program) {
        std::vector<std::size_t> met;
        for (const std::size_t place : shared_[program]) {
            for (const auto& [hash, other] : prints_[place].followed) {
                if (other != program &&
                    std::exchange(sums_[other], sums_[other] + prints_[place].weight) == 0) {
                    met.push_back(other);
                }
            }
        }
        std::vector<std::pair<double, std::size_t>> ranked;
        ranked.reserve(met.size());
        for (const std::size_t other : met) {
            ranked.emplace_back(-std::exchange(sums_[other], 0) / lighter(program, other), other);
        }
        met.resize(std::min(met.size(), most_neighbours));
        std::partial_sort(ranked.begin(), ranked.begin() + std::ssize(met), ranked.end());
        std::ranges::transform(std::span(ranked).first(met.size()), met.begin(),
                               [](const auto& entry) { return entry.second; });
        return met;
    }

    double share(std::size_t one, std::size_t another) const {
        double sum = 0;
        auto theirs = shared_[another].begin();
        for (const std::size_t place : shared_[one]) {
            theirs =
                std::find_if(theirs, shared_[another].end(), [&](std::size_t at) { return at >= place; });
            sum += theirs != shared_[another].end() && *theirs == place ? prints_[place].weight : 0;
        }
        return sum / lighter(one, another);
    }

private:
    using Holding = std::pair<GramHash, std::size_t>;  // and the program that has it

    struct Print {
        std::span<const Holding> followed;
        double weight = 0;
    };

    void add_print(std::span<const Holding> holders) {
        const double weight = weight_by_holders(holders.size(), shared_.size());
        for (const auto& [hash, program] : holders) {
            weights_[program] += weight;
            if (holders.size() > 1) {
                shared_[program].push_back(prints_.size());
            }
        }
        if (holders.size() > 1) {
            prints_.push_back({holders.first(std::min(holders.size(), most_holders_followed)), weight});
        }
    }

    // A share is of the lighter program, so that padding a copy does not lower it.
    double lighter(std::size_t one, std::size_t another) const {
        return std::min(weights_[one], weights_[another]);
    }

    std::vector<Holding> holdings_;
    std::vector<Print> prints_;                     // those with several holders
    std::vector<std::vector<std::size_t>> shared_;  // by program: its places in prints_, rising
    std::vector<double> weights_;                   // by program
    std::vector<double> sums_;                      // by program; all 0 between calls of neighbours
};

}  // namespace

std::vector<NearPair> nearest_pairs(const std::vector<Fingerprints>& programs) {
    PrintIndex index(programs);
    std::vector<std::pair<std::size_t, std::size_t>> candidates;
    for (std::size_t program = 0; program < programs.size(); ++program) {
        for (const std::size_t other : index.neighbours(program)) {
            candidates.emplace_back(std::min(program, other), std::max(program, other));
        }
    }
    std::ranges::sort(candidates);
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    std::vector<NearPair> pairs;
    for (const auto& [one, another] : candidates) {
        if (const double share = index.share(one, another); share >= least_share) {
            pairs.push_back({one, another, share});
        }
    }
    return pairs;
}

}  // namespace arbiter
