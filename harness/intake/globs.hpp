#pragma once

// Patterns for the files of a submission, as a task's `files` has them.

#include <string>
#include <vector>

namespace arbiter {

// A glob matches in any letter case, and at any depth unless it begins with "/" or "./". One that names a
// folder matches every file in it.
bool matches_glob(const std::string& file, const std::string& glob);

// A glob that begins with "!" leaves files out. Where there is no other, all the rest are picked.
bool is_picked_by(const std::string& file, const std::vector<std::string>& globs);

// The glob that matches just this path.
std::string glob_for(const std::string& file);

}  // namespace arbiter
