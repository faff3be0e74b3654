#pragma once

// An instructor's engine in a config, and the engines that are shipped as data, each a folder of
// kits/engines.

#include "common/config_keys.hpp"
#include "common/files.hpp"
#include "harness/assignment/task.hpp"

namespace arbiter {

// `engine`, `seats` and `fault_score`.
ConfigKeys engine_keys();

// Its program is not built yet.
EngineSpec read_engine(const ConfigMap& task);

fs::path engines_folder();
// What a shipped engine's engine.yaml says; nothing for any other task.
YamlNode shipped_engine(const Task& task);
// The interface that the engine's players are written for, if there is only one.
std::string interface_of_engine(const Task& task);
// Those of a player, unless the task gives a time of its own.
Limits usual_limits_under_engine(const Task& task);

}  // namespace arbiter
