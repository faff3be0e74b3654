#pragma once

#include "common/config_keys.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {

ConfigKey limits_key(std::string name = "limits", std::string help = "Time, memory and the like");

// `inherited`, with what the map gives on top. Where `no_moves` is given, it is the error for a `move_time`.
Limits read_limits(const ConfigMap& map, Limits inherited, const std::string& no_moves = "");
// For once a task's and a suite's limits are both read: either may give the only time limit.
Limits with_default_time(Limits limits);
// A null node gives the defaults.
Limits read_build_limits(const YamlNode* node);

}  // namespace arbiter
