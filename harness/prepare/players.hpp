#pragma once

// The instructor's glue and players, read from their files.

#include "harness/config/config.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {

// Gives a game's task the adapter or driver, and the support, that a task's or a player's entry names.
void prepare_glue(const ConfigMap& map, const Config& config, Preparation& preparation, GameTask& played);

// Whether it is one of the config's players, and is not shared.
bool is_secret_player(const Config& config, const std::string& name);

// A player's `command`, with the path of its program first. Throws InputError.
std::vector<std::string> installed_command(const YamlNode& node);

// An interface that is not yet known, and so is empty, does.
bool takes_openings(const std::string& interface, const Task& task);

// A program is built once for its task, and under some interfaces with rules that the suite may change.
std::optional<std::string> why_built_for_other_rules(const std::string& interface, const Task& task,
                                                     const Suite& suite);

// Builds one of the config's players for this task's game. Throws InputError if it cannot take the suite's
// rules, or such starts.
StaffPlayer build_player(const std::string& name, const Task& task, const Suite& suite,
                         const LeadIns& lead_ins, const Config& config, Preparation& preparation);
std::string digest_of(const StaffPlayer& player);

}  // namespace arbiter
