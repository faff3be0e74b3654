#pragma once

// A problem in Kattis's package format, the legacy one or the later. All of these throw InputError.

#include "harness/suites/preparation.hpp"

namespace arbiter {

// Gives the task the judge's settings from problem.yaml, and the limits that the config leaves open. Returns
// the output validator's folder or file, or nothing for the default one.
std::optional<fs::path> read_package(const YamlNode& node, Task& task, Preparation& preparation);

// Those of data/sample and data/secret.
std::vector<std::pair<std::string, fs::path>> tests_in_package(const YamlNode& node, const fs::path& package);

// From the test's own YAML file, or else that of the nearest group that gives any.
std::vector<std::string> validator_arguments(const fs::path& package, const fs::path& input);

}  // namespace arbiter
