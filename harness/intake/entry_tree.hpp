#pragma once

// A folder or an archive, read the same way. Nothing is ever written under a name that an archive gives.

#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "common/files.hpp"
#include "common/units.hpp"

namespace arbiter {

inline constexpr Bytes largest_submission = 256 * mebibyte;
inline constexpr std::size_t most_files = 5000;
inline constexpr int deepest_folder = 32;
inline constexpr int deepest_archive = 5;

// One submission cannot be read. It is left for staff to review, and the others are still graded.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

Unreadable too_large();

struct TreeEntry {
    // `outside` is an absolute path, or one with "..".
    enum class Kind { file, folder, link, special, outside };

    std::string name;  // has no slash, unless the kind is `outside`
    std::string path;  // from the tree's root
    Kind kind = Kind::file;
    Bytes size = 0;
    std::string stamp;  // changes whenever the content does; empty if that cannot be promised
};

class EntryTree {
public:
    virtual ~EntryTree() = default;

    // Sorted by name; the root is "". This and `read` throw Unreadable, giving the cause without the path.
    virtual std::vector<TreeEntry> list(const std::string& folder) = 0;
    // Must be called for files before `read` is: an archive is sequential, so they are unpacked in one pass.
    virtual void prepare(const std::vector<TreeEntry>& /*files*/) {}
    virtual std::string read(const TreeEntry& file) = 0;
    // The file that a link stands for, if it lies within `folder`.
    virtual std::optional<TreeEntry> follow(const TreeEntry& /*link*/, const std::string& /*folder*/) {
        return std::nullopt;
    }
};

std::unique_ptr<EntryTree> open_folder(const fs::path& folder);

// These throw Unreadable, and keep what they unpack in an unlinked file in `scratch`. The second is for a
// student's own archive, and stops as soon as that exceeds the limits.
std::unique_ptr<EntryTree> open_archive(const fs::path& file, const fs::path& scratch);
std::unique_ptr<EntryTree> open_inner_archive(const std::string& name, std::string bytes,
                                              const fs::path& scratch);

// "ada" for "ada.tar.gz"; unchanged if it has no such extension.
std::string without_archive_extension(const std::string& name);

// Changes whenever the file does. Empty if there is no such file.
std::string file_stamp(const fs::path& file);
// The same, but empty also while a further change might fall within the same tick of the file system's clock.
std::string settled_stamp(const fs::path& file);

}  // namespace arbiter
