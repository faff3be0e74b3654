#pragma once

// Undoes what packing and uploading did to one student's files: archives, wrapper folders and Canvas's
// renaming.

#include "harness/intake/file_finder.hpp"

namespace arbiter {

class Unpacker {
public:
    // A name that one of `globs` matches is kept. Each change is described in `repairs`.
    Unpacker(std::vector<LoadedFile> files, const std::vector<Language>& languages,
             const std::vector<std::string>& globs, std::vector<std::string>& repairs)
        : files_(std::move(files)), languages_(languages), globs_(globs), repairs_(repairs) {}

    // For a Canvas download, whose files must be in upload order.
    void drop_copy_numbers();
    // Throws Unreadable. Returns whether an entry was refused.
    bool unpack_archives(const fs::path& scratch);
    void drop_wrappers();

    std::vector<LoadedFile> take() { return std::move(files_); }

private:
    bool is_source(const LoadedFile& file) const;
    bool source_mentions(const std::vector<std::string>& phrases) const;
    bool source_quotes(const std::string& name) const { return source_mentions({name + '"', name + '\''}); }
    // Whether a part of some glob matches `name` but not `instead`.
    bool is_named_by_glob(const std::string& name, const std::string& instead) const;
    void place(const fs::path& archive, std::vector<LoadedFile> content, bool is_alone);

    std::vector<LoadedFile> files_;
    const std::vector<Language>& languages_;
    const std::vector<std::string>& globs_;
    std::vector<std::string>& repairs_;
};

}  // namespace arbiter
