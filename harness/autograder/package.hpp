#pragma once

#include "harness/config/config.hpp"

namespace arbiter {

struct AutograderOptions {
    fs::path zip;
    std::string secret;  // for a config that has none
    std::uint64_t seed = 0;
    Duration timeout{};  // the one that is set on Gradescope
};

// Writes a Gradescope autograder: its two scripts, the assignment, and Arbiter's own programs with their
// libraries.
void pack_autograder(const Config& config, const AutograderOptions& options);

}  // namespace arbiter
