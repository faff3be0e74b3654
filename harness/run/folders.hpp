#pragma once

#include <string>
#include <vector>

#include "common/files.hpp"
#include "harness/run/session.hpp"

namespace arbiter {

inline constexpr std::string_view sources_folder = "sources";
inline constexpr std::string_view dry_sources_folder = "dry-run-sources";
inline constexpr std::string_view programs_folder = "programs";

// Locks --out. A run rewrites its own folders there, so this throws InputError where they are the user's.
Descriptor claim_out(const RunOptions& options);

fs::path own_folder(const RunOptions& options, std::string_view name);

}  // namespace arbiter
