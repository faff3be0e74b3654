#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace arbiter {

// SplitMix64. The standard distributions differ between libraries; a seed must mean the same everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31U);
    }

    // 0 to bound - 1. The bias is bound / 2^64.
    std::uint64_t below(std::uint64_t bound) { return next() % bound; }

    // At least 0 and less than 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    template <typename Item>
    Item pick(const std::vector<Item>& items) {
        return items[below(items.size())];
    }

    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

// An independent seed for the thing that `label` names.
inline std::uint64_t derive_seed(std::uint64_t seed, std::string_view label) {
    for (const char letter : label) {
        seed = Random(seed).next() ^ static_cast<unsigned char>(letter);
    }
    return Random(seed).next();
}

// The chance for one event, such as a seat's second roll in its fifth turn. It does not depend on what was
// drawn before, so two programs meet the same dice even after their play has parted.
inline Random chance_at(std::uint64_t seed, std::initializer_list<int> key) {
    for (const int part : key) {
        seed = Random(seed).next() ^ static_cast<std::uint64_t>(part);
    }
    return Random(Random(seed).next());
}

}  // namespace arbiter
