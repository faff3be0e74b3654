#pragma once

// Puts one student's files where they had them before packing and uploading.

#include "harness/intake/file_finder.hpp"

namespace arbiter {

class Unpacker {
public:
    // A name that one of `globs` asks for is kept. What is mended is added to `repairs`.
    Unpacker(std::vector<LoadedFile> files, const std::vector<Language>& languages,
             const std::vector<std::string>& globs, std::vector<std::string>& repairs)
        : files_(std::move(files)), languages_(languages), globs_(globs), repairs_(repairs) {}

    // For a Canvas download, whose files must be in the order of their uploading.
    void drop_copy_numbers();
    // Throws Unreadable. Returns whether an entry was refused.
    bool unpack_archives(const fs::path& scratch);
    void drop_wrappers();

    std::vector<LoadedFile> take() { return std::move(files_); }

private:
    bool is_source(const LoadedFile& file) const;
    bool source_mentions(const std::vector<std::string>& phrases) const;
    bool is_named_by_glob(const std::string& name, const std::string& instead) const;
    void place(const fs::path& archive, std::vector<LoadedFile> content, bool is_alone);

    std::vector<LoadedFile> files_;
    const std::vector<Language>& languages_;
    const std::vector<std::string>& globs_;
    std::vector<std::string>& repairs_;
};

}  // namespace arbiter
