#pragma once

#include <optional>
#include <vector>

#include "common/files.hpp"

namespace arbiter {

// The cores that this process may use, starting from the one that it is on, so that several small runs on
// one machine tend to spread out.
std::vector<int> usable_cores();

// The whole cores (at least one) that the tightest quota on a control group or its ancestors allows.
// `membership` is the text of /proc/self/cgroup, and `root` is where the groups are mounted.
std::optional<int> cpu_quota(std::string_view membership, const fs::path& root);

int default_jobs();

}  // namespace arbiter
