#pragma once

// Assigns the entries of a class's folder or LMS download to students.

#include <map>

#include "harness/intake/entry_tree.hpp"
#include "harness/intake/lms_names.hpp"

namespace arbiter {

struct DownloadEntry {
    TreeEntry entry;
    LmsName name;  // if `file` is empty, the entry is a folder that holds the submission
};

// One student's entries, before any is read.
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

// `source` is what `tree` reads. Throws InputError, or Unreadable if the tree's root cannot be listed.
ClassList list_class(EntryTree& tree, const fs::path& source, const std::vector<Language>& languages,
                     std::optional<Layout> layout);

// Groups an LMS's entries by student, and keeps each one's latest attempt.
Handins latest_attempts(Layout layout, std::vector<DownloadEntry> entries, EntryTree& tree);

// Gives each folder to the submitters that submission_metadata.yml names. Throws InputError.
Handins gradescope_handins(const std::vector<DownloadEntry>& folders, EntryTree& tree,
                           const TreeEntry& metadata, const fs::path& source,
                           std::vector<std::string>& notices);

}  // namespace arbiter
