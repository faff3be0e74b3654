#pragma once

// Copied work, for staff. See docs/reference/similarity.md.

#include <string>
#include <vector>

#include "common/fields.hpp"

namespace arbiter {

class Gradebook;

// File names are as in Submission::files. Lines count from 1, inclusive; a notebook's are those of its code.
struct Passage {
    std::string one_file;
    int one_first = 0;
    int one_last = 0;
    std::string another_file;
    int another_first = 0;
    int another_last = 0;

    FIELDS(one_file, one_first, one_last, another_file, another_first, another_last)
};

struct AlikePair {
    std::string task;
    std::string one;  // both are submissions' ids
    std::string another;
    double share = 0;
    std::vector<Passage> passages;  // in the order of `one`

    FIELDS(task, one, another, share, passages)
};

// Most alike first. Only that many of the first get passages. Throws InputError if a cleaned copy is gone.
std::vector<AlikePair> find_alike(const Gradebook& gradebook, std::size_t with_passages = 0);

}  // namespace arbiter
