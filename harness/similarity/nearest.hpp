#pragma once

// Which programs share the most fingerprints, in time that grows with their number and not its square.

#include "harness/similarity/grams.hpp"

namespace arbiter {

using Fingerprints = std::vector<GramHash>;  // sorted, each once

inline constexpr std::size_t most_neighbours = 10;
inline constexpr double least_share = 0.1;

struct NearPair {
    std::size_t one = 0;  // both are places in the list of programs, and this is the earlier
    std::size_t another = 0;
    double share = 0;
};

// Each program with up to `most_neighbours` others, where they reach `least_share`. Each pair comes once.
std::vector<NearPair> nearest_pairs(const std::vector<Fingerprints>& programs);

}  // namespace arbiter
