#pragma once

// What students can reach, through their kit or from a sandbox, must hold nothing of the staff's.

#include "harness/config/config.hpp"

namespace arbiter {

// A config's files and folders, by who may have them.
struct Inputs {
    std::vector<fs::path> handed_out;  // the statement, starters, glue, support and so on
    std::vector<fs::path> of_visible_suites;
    std::vector<fs::path> secret;
};

// Returns the open ones. Throws InputError if one holds a secret one, or the record of a run.
std::vector<fs::path> check_hand_out(const Inputs& inputs);

// Throws InputError if the config, an input that is not open, or one of `own` lies in an open input or in
// something that programs may read.
void check_reach(const Config& config, std::vector<fs::path> own, const std::vector<std::string>& readable);

}  // namespace arbiter
