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

// What was handed in at one time, before any of it is read.
struct Upload {
    std::vector<DownloadEntry> parts;
    std::string submitted;  // as in Origin, and so is `team`
    std::string team;
};

// Keeps them oldest first. All must say when they were handed in.
void add_in_order(std::vector<Upload>& uploads, const Upload& upload);

// All that one student handed in.
struct Handin {
    Origin origin;                // as of the last upload
    std::vector<Upload> uploads;  // oldest first; at least one
    std::vector<std::string> repairs;
    std::string problem;
};

using Handins = std::map<std::string, Handin>;  // by id

struct ClassList {
    Handins handins;
    std::vector<std::string> notices;
};

// A class, and the files that its entries name.
struct Download {
    std::unique_ptr<EntryTree> tree;
    ClassList list;
};

// `source` is a folder or an archive, and neither it nor `workspace` may lie within the other. Throws
// InputError where it cannot be read or holds nothing, or two entries have one id.
Download open_download(const fs::path& source, const fs::path& workspace,
                       const std::vector<Language>& languages, std::optional<Layout> layout);

// Throws InputError if `only` names an id that has no hand-in.
void check_known(const std::vector<std::string>& only, const Handins& handins, const fs::path& source);

// The upload of one student's that is to be graded.
struct Work {
    std::string id;
    Origin origin;
    std::vector<DownloadEntry> parts;
    std::vector<std::string> repairs;
    std::string problem;
    Picks picks;  // staff's
};

Work work_of(const std::string& id, const Handin& handin, std::size_t upload);

struct CopyOptions {
    fs::path workspace;  // each copy is a folder in it
    const std::vector<Language>& languages;
    std::vector<std::string> globs;  // the tasks' `files`: a name that these ask for is not changed
    const std::map<std::string, Submission>* earlier = nullptr;  // each is reused if its stamp still holds
};

// Returns them by id.
std::vector<Submission> copy_work(EntryTree& tree, const std::vector<Work>& work, const CopyOptions& options);

// Groups an LMS's entries by student and by upload.
Handins lms_handins(Layout layout, std::vector<DownloadEntry> entries, EntryTree& tree);

// Gives each folder to the submitters that submission_metadata.yml names. Throws InputError.
Handins gradescope_handins(const std::vector<DownloadEntry>& folders, EntryTree& tree,
                           const TreeEntry& metadata, const fs::path& source,
                           std::vector<std::string>& notices);

}  // namespace arbiter
