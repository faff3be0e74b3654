#pragma once

// The hand-out: all of an assignment that students may have.

#include "harness/config/config.hpp"

namespace arbiter {

struct Kit {
    Files files;
    std::vector<std::string>
        left_out;  // for staff: what students might have expected, and why it is not there
};

// Takes a config that is parsed, and not yet prepared. Throws InputError.
Kit make_kit(const Config& config);

// Also removes what an earlier kit in the folder had and this one lacks.
void write_kit(const Kit& kit, const fs::path& folder);

}  // namespace arbiter
