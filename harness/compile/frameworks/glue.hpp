#pragma once

// Lays out a program with its adapter or its driver. Those in Python run on kits/glue.

#include "harness/compile/contents.hpp"
#include "harness/compile/frameworks/recognition.hpp"

namespace arbiter {

Recipe plan_shipped_adapter(const ShippedInterface& shipped, const Contents& contents, const Task& task);
Recipe plan_own_adapter(const Contents& contents, const Task& task, const std::vector<Language>& languages);

// A driver in Python needs no build.
Bundle python_driver(const Glue& glue, const Language& python, const Toolchain& toolchain);
void add_driver(const Bundle& driver, const Glue& glue, Recipe& recipe);

// Whether a compiler's output has an error in one of these files.
bool has_error_in(const std::string& log, const std::vector<std::string>& files);

}  // namespace arbiter
