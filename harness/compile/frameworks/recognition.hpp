#pragma once

// Tells from the patterns in their YAML which framework some source is written for.

#include "harness/compile/interfaces/interface.hpp"

namespace arbiter {

// kits/interfaces.yaml
const YamlNode& other_interfaces();

// The task's `function`, or else the interface's. It may be empty.
std::string function_for(const ShippedInterface& shipped, const Task& task);

// Whether each pattern of `defines` is matched by one of the files.
bool is_written_for(const ShippedInterface& shipped, const SourceList& files, const Task& task);

// The files that an adapter may be given. One that could be a player by itself is left out, unless the task
// names the interface.
SourceList files_for(const ShippedInterface& shipped, const SourceList& picked, const Task& task);

// Where some of the programs are written for a shipped driver, or have its usual name, unpicks the others.
void narrow_to_speakers(std::vector<SourceFile>& sources, const Interface& interface, const Task& task);

// "Kaggle's ConnectX (interface: connectx)", if the files look like code for another framework than `used`.
std::string resemblance(const SourceList& picked, const Task& task, const Interface* used);

}  // namespace arbiter
