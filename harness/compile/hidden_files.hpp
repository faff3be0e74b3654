#pragma once

#include <vector>

#include "common/files.hpp"

namespace arbiter {

// What a student's sandbox must leave out of the `readable` folders, as canonical paths: any installed
// Arbiter, which has the reference players and the sample solutions, and the `others`.
std::vector<std::string> files_to_hide(const std::vector<std::string>& readable,
                                       std::vector<fs::path> others);

}  // namespace arbiter
