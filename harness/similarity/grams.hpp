#pragma once

// Source as hashes of runs of tokens, which stay the same under other names, comments, texts and layout.

#include <cstdint>
#include <string>
#include <vector>

#include "harness/config/language.hpp"

namespace arbiter {

using GramHash = std::uint64_t;

inline constexpr std::size_t tokens_in_a_gram = 12;
inline constexpr std::size_t grams_in_a_window = 4;

struct Gram {
    GramHash hash = 0;
    int first_line = 0;
    int last_line = 0;
    bool is_given = false;  // some of it is code that students were given
};

// One beginning at each token.
std::vector<Gram> grams_of(const std::string& source, Syntax syntax);

// `given` is sorted.
void mark_given(std::vector<Gram>& grams, const std::vector<GramHash>& given);

// The least hash of each window that has no given gram.
std::vector<GramHash> winnow(const std::vector<Gram>& grams);

void sort_and_drop_repeats(std::vector<GramHash>& hashes);

}  // namespace arbiter
