#pragma once

// Whose work each entry of a download is.

#include <map>

#include "harness/intake/entry_tree.hpp"
#include "harness/intake/lms_names.hpp"

namespace arbiter {

struct DownloadEntry {
    TreeEntry entry;
    LmsName name;  // an empty `file` with a folder means that its content is the submission
};

struct Handin {
    Origin origin;
    std::vector<DownloadEntry> parts;  // of the attempt that counts
    std::vector<std::string> repairs;
    std::string problem;
};

using Handins = std::map<std::string, Handin>;  // by id

struct ClassList {
    Handins handins;
    std::vector<std::string> notices;
};

// `source` is what `tree` reads. Throws InputError, and Unreadable where the tree's root is.
ClassList list_class(EntryTree& tree, const fs::path& source, const std::vector<Language>& languages,
                     std::optional<Layout> layout);

}  // namespace arbiter
