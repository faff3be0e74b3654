#pragma once

// submissions/, a folder for each student with the attempt that counts. Nothing of ours reads it.

#include "harness/ledger/ledger.hpp"

namespace arbiter {

// Brings the folders of these people up to date, or else all. One that cannot be written is left out, and
// never left as it was. Returns why, if there is such a one.
std::string update_export(const fs::path& folder, const Ledger& ledger, const Course& course,
                          const std::optional<std::vector<std::string>>& keys = std::nullopt);

}  // namespace arbiter
