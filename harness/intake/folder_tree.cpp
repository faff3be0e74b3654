#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "common/files.hpp"
#include "common/text.hpp"
#include "harness/intake/entry_tree.hpp"

namespace arbiter {
namespace {

constexpr std::time_t coarsest_tick = 2;  // FAT's, in seconds

std::string stamp_of(const struct stat& file) {
    return fmt::format("{} {} {}.{} {}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec,
                       file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

std::string stamp_if_settled(const struct stat& file) {
    return std::time(nullptr) - file.st_ctim.tv_sec > coarsest_tick ? stamp_of(file) : "";
}

class FolderTree final : public EntryTree {
public:
    explicit FolderTree(fs::path root) : root_(std::move(root)) {}

    std::vector<TreeEntry> list(const std::string& folder) override {
        std::vector<TreeEntry> entries;
        try {
            for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
                entries.push_back(describe(folder / entry.path().filename()));
            }
        } catch (const fs::filesystem_error& error) {
            throw Unreadable(error.code().message());
        }
        std::ranges::sort(entries, {}, &TreeEntry::name);
        return entries;
    }

    std::string read(const TreeEntry& file) override {
        try {
            return read_file(root_ / file.path);
        } catch (const std::system_error& error) {
            throw Unreadable(error.code().message());
        }
    }

    std::optional<TreeEntry> follow(const TreeEntry& link, const std::string& folder) override {
        std::error_code error;
        const fs::path target = fs::canonical(root_ / link.path, error);
        if (error || !is_within(target, root_ / folder) || !fs::is_regular_file(target, error)) {
            return std::nullopt;
        }
        return describe(target);
    }

private:
    // If lstat fails the entry counts as a file, so that reading it reports the error.
    TreeEntry describe(const fs::path& path) const {
        using enum TreeEntry::Kind;
        TreeEntry entry{.name = path.filename(), .path = path};
        if (struct stat status{}; ::lstat((root_ / path).c_str(), &status) == 0) {
            const mode_t mode = status.st_mode;
            entry.kind = S_ISREG(mode) ? file : S_ISDIR(mode) ? folder : S_ISLNK(mode) ? link : special;
            entry.size = status.st_size;
            entry.stamp = stamp_if_settled(status);
        }
        return entry;
    }

    fs::path root_;
};

}  // namespace

Unreadable too_large() {
    return Unreadable{fmt::format("the submission is too large: the limits are {} and {}",
                                  format_bytes(largest_submission), count_of(most_files, "file"))};
}

std::unique_ptr<EntryTree> open_folder(const fs::path& folder) {
    return std::make_unique<FolderTree>(folder);
}

std::string file_stamp(const fs::path& file) {
    struct stat status{};
    return ::stat(file.c_str(), &status) == 0 ? stamp_of(status) : "";
}

std::string settled_stamp(const fs::path& file) {
    struct stat status{};
    return ::stat(file.c_str(), &status) == 0 ? stamp_if_settled(status) : "";
}

}  // namespace arbiter
