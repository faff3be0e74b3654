#pragma once

#include "harness/config/config.hpp"

namespace arbiter {

// Builds an instructor's file or folder as a submission would be, through a cache in the user's own folder.
// Adds the files beside it that it uses to `inputs`.
Bundle build_staff_program(const fs::path& path, const Config& config, std::vector<fs::path>& inputs,
                           Task task = {.interface = "protocol"});

// The user's own, which is closed to others, as it holds judges. Nothing where there is no such place.
std::optional<fs::path> own_cache();

}  // namespace arbiter
