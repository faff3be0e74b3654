#pragma once

// An --out folder belongs to one assignment and to its owner, and Arbiter replaces only what it wrote there.

#include <vector>

#include "harness/config/config.hpp"

namespace arbiter {

// Makes the folder, closes it to other users and locks it. The names in `taken` become ours. Throws
// InputError, having changed nothing, if the folder is someone else's, or a name in either list is.
Descriptor claim_folder(const fs::path& folder, const std::vector<std::string_view>& taken,
                        const std::vector<std::string_view>& wanted = {});

// Returns the path at which to write. Throws InputError if a file is there that Arbiter did not write.
fs::path claim_file(const fs::path& folder, const std::string& name);

// What tells one assignment from another.
struct Identity {
    std::string config_path;
    std::string title;
    std::vector<std::string> tasks;

    FIELDS(config_path, title, tasks)
};

Identity identity_of(const fs::path& config_path, const std::string& title, const std::vector<Task>& tasks);

// Any one of the three may change at a time. Throws InputError if more have.
void check_same_assignment(const Identity& earlier, const Config& config, const fs::path& folder);

}  // namespace arbiter
