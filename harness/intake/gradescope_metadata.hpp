#pragma once

#include "harness/intake/class_list.hpp"

namespace arbiter {

// Gives each folder to its submitters, as submission_metadata.yml names them. Throws InputError where that
// file cannot be read.
Handins gradescope_handins(const std::vector<DownloadEntry>& folders, EntryTree& tree,
                           const TreeEntry& metadata, const fs::path& source,
                           std::vector<std::string>& notices);

}  // namespace arbiter
