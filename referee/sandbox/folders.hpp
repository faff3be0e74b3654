#pragma once

// Folders whose contents a program chose: links are never followed, and no depth or permission stops us.

#include "common/files.hpp"
#include "common/units.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {

// No process may still be writing to it.
void empty_folder(const fs::path& folder);

// What it holds, at 4 KiB or more an entry. Counting stops once past `enough`.
Bytes folder_size(const fs::path& folder, Bytes enough);

// Copies folders and regular files only, readable and executable by all, and gives them to `nobody` on
// request.
void copy_plain(const fs::path& from, const fs::path& to, bool for_nobody = false);

// Removed with this object. One whose owner was killed is removed when a later one is made.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
    Descriptor lock_;
};

// A bundle's files on disk, in a folder that no player can see.
class ExtractedBundle {
public:
    explicit ExtractedBundle(const Bundle& bundle);

    const Program& program() const { return program_; }

private:
    TemporaryFolder folder_;
    Program program_;
};

}  // namespace arbiter
