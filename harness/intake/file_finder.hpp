#pragma once

// Finds one student's files in a tree, within the limits.

#include "common/lists.hpp"
#include "harness/intake/class_list.hpp"

namespace arbiter {

struct FoundFile {
    TreeEntry entry;
    fs::path name;  // within the submission
};

struct LoadedFile {
    fs::path name;
    std::string content;
};

// The text of all the source among them.
std::string source_among(const std::vector<LoadedFile>& files, const std::vector<Language>& languages);

// Its functions throw Unreadable, giving both the path and the cause.
class FileFinder {
public:
    explicit FileFinder(EntryTree& tree) : tree_(&tree) {}

    // These look at names and sizes only.
    void add(const DownloadEntry& part);
    void add_whole_tree() { walk("", {}, 0); }

    const std::vector<FoundFile>& files() const { return files_; }
    std::vector<TreeEntry> entries() const { return mapped(files_, &FoundFile::entry); }
    // Messages about what was left out, for Submission::repairs.
    std::vector<std::string> omissions() const;
    // Whether something was left out that may have been the student's work.
    bool has_refused() const { return !refusals_.empty(); }

    // The tree must have been prepared for `entries`. What looks like clutter is taken too, if the source
    // has its name in quotes.
    std::vector<LoadedFile> load(const std::vector<Language>& languages);

private:
    void walk(const std::string& folder, const fs::path& prefix, int depth);
    void add_entry(const TreeEntry& entry, const fs::path& name, int depth);
    void refuse(const fs::path& name, std::string_view what);

    EntryTree* tree_;
    std::string root_;  // links may lead to anything below this
    std::vector<FoundFile> files_;
    Bytes size_ = 0;
    std::size_t folders_ = 0;
    std::vector<FoundFile> clutter_;
    std::vector<std::string> venvs_;
    std::vector<std::string> refusals_;
};

}  // namespace arbiter
