#pragma once

// Sets of cells, as a machine word, two of them, or a std::bitset.

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>

namespace arbiter {

__extension__ using Bits128 = unsigned __int128;

template <typename Bits>
Bits only(int index) {
    return Bits(1) << index;
}

template <typename Bits>
bool any(const Bits& bits) {
    return bits != Bits();
}

template <typename Bits>
bool has(const Bits& bits, int index) {
    if constexpr (std::is_class_v<Bits>) {
        return bits[index];
    } else {
        return any((bits >> index) & Bits(1));
    }
}

template <typename Bits>
auto words_of(const Bits& bits) {
    static_assert(std::endian::native == std::endian::little);
    return std::bit_cast<std::array<std::uint64_t, sizeof(Bits) / 8>>(bits);
}

// Both need a set that is not empty.
template <typename Bits>
int lowest(const Bits& bits) {
    const auto words = words_of(bits);
    std::size_t place = 0;
    for (; place + 1 < words.size() && words[place] == 0; ++place) {
    }
    return static_cast<int>(64 * place) + std::countr_zero(words[place]);
}

template <typename Bits>
int highest(const Bits& bits) {
    const auto words = words_of(bits);
    std::size_t place = words.size() - 1;
    for (; place > 0 && words[place] == 0; --place) {
    }
    return static_cast<int>(64 * place) + 63 - std::countl_zero(words[place]);
}

template <typename Bits>
int count(const Bits& bits) {
    int total = 0;
    for (const std::uint64_t word : words_of(bits)) {
        total += std::popcount(word);
    }
    return total;
}

// Toward higher cells for a positive step.
template <typename Bits>
Bits shifted(const Bits& bits, int step) {
    return step > 0 ? bits << step : bits >> -step;
}

// Calls `visit` with each cell's index, the lowest first.
template <typename Bits, typename Visit>
void for_each_cell(const Bits& bits, Visit visit) {
    int base = 0;
    for (std::uint64_t word : words_of(bits)) {
        for (; word != 0; word &= word - 1) {
            visit(base + std::countr_zero(word));
        }
        base += 64;
    }
}

}  // namespace arbiter
