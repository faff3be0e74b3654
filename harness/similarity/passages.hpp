#pragma once

#include "harness/similarity/grams.hpp"
#include "harness/similarity/similarity.hpp"

namespace arbiter {

struct FileGrams {
    std::string name;
    std::vector<Gram> grams;
};

// The longest stretches that the two have in common, without given code. No stretch is in two passages.
std::vector<Passage> passages_between(const std::vector<FileGrams>& one,
                                      const std::vector<FileGrams>& another);

}  // namespace arbiter
