#include "referee/sandbox/folders.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/process/ticker.hpp"
#include "referee/sandbox/identity.hpp"

namespace arbiter {
namespace {

constexpr std::string_view temporary_prefix = "arbiter-cell-";

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
    return {fs::directory_iterator(folder), fs::directory_iterator()};
}

bool is_real_folder(const fs::directory_entry& entry) {
    return !entry.is_symlink() && entry.is_directory();
}

void remove_folder(const fs::path& folder) noexcept {
    try {
        empty_folder(folder);
        fs::remove(folder);
    } catch (const std::exception&) {
        return;  // a later sweep tries again
    }
}

fs::path temporary_base() {
    std::error_code error;
    const fs::path preferred = fs::temp_directory_path(error);
    const bool usable = !error && (!drops_to_nobody() || open_to_all(preferred));
    return fs::canonical(usable ? preferred : "/tmp");
}

void sweep_abandoned(const fs::path& base) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(base, error)) {
        if (!entry.path().filename().string().starts_with(temporary_prefix)) {
            continue;
        }
        const Descriptor folder(
            ::open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        struct stat status{};
        // A new folder is unlocked for an instant, so only old ones count.
        if (folder && ::fstat(folder.get(), &status) == 0 && status.st_uid == ::geteuid() &&
            status.st_mtime < std::time(nullptr) - 60 && ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0) {
            remove_folder(entry.path());
        }
    }
}

}  // namespace

void empty_folder(const fs::path& folder) {
    // Deeper folders are moved up to the top, so that no path ever grows too long.
    std::uint64_t lifted = 0;
    for (bool again = true; again;) {
        again = false;
        for (const auto& entry : entries_of(folder)) {
            if (is_real_folder(entry)) {
                ::chmod(entry.path().c_str(), 0700);
                for (const auto& inner : entries_of(entry)) {
                    if (is_real_folder(inner)) {
                        ::chmod(inner.path().c_str(), 0700);
                    }
                    fs::path place;
                    do {
                        place = folder / ("lifted-" + std::to_string(++lifted));
                    } while (fs::exists(fs::symlink_status(place)));
                    fs::rename(inner, place);
                    again = true;
                }
            }
            fs::remove(entry);
        }
    }
}

Bytes folder_size(const fs::path& folder, Bytes enough) {
    Bytes total = 0;
    std::vector<fs::path> unread = {folder};
    while (!unread.empty() && total <= enough) {
        std::error_code error;
        fs::directory_iterator entries(unread.back(), error);
        unread.pop_back();
        if (error == std::errc::permission_denied || error == std::errc::filename_too_long) {
            return enough + 1;  // what is hidden from us could be any size
        }
        for (; !error && entries != fs::directory_iterator() && total <= enough; entries.increment(error)) {
            struct stat status{};
            if (::lstat(entries->path().c_str(), &status) != 0 && errno != ENOENT) {
                return enough + 1;
            }
            total += std::max<Bytes>(status.st_size, 4 * kibibyte);
            if (S_ISDIR(status.st_mode)) {
                unread.push_back(entries->path());
            }
        }
    }
    return total;
}

void copy_plain(const fs::path& from, const fs::path& to, bool for_nobody) {
    const fs::file_status status = fs::symlink_status(from);
    if (fs::is_directory(status)) {
        fs::create_directories(to);
        for (const auto& entry : entries_of(from)) {
            copy_plain(entry, to / entry.path().filename(), for_nobody);
        }
    } else if (fs::is_regular_file(status)) {
        const BlockedSignals blocked;  // copy_file fails if a tick interrupts it
        fs::copy_file(from, to, fs::copy_options::overwrite_existing);
    } else {
        return;
    }
    if (::chmod(to.c_str(), 0755) != 0 || (for_nobody && ::chown(to.c_str(), nobody, nobody) != 0)) {
        throw_errno("cannot hand over " + to.string());
    }
}

TemporaryFolder::TemporaryFolder() {
    static const fs::path base = [] {
        fs::path found = temporary_base();
        sweep_abandoned(found);
        return found;
    }();
    std::string name = (base / temporary_prefix).string() + "XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw_errno("cannot make a folder in " + base.string());
    }
    path_ = name;
    lock_ = open_file(path_, O_RDONLY | O_DIRECTORY);
    ::flock(lock_.get(), LOCK_EX);
}

TemporaryFolder::~TemporaryFolder() {
    remove_folder(path_);
}

ExtractedBundle::ExtractedBundle(const Bundle& bundle) : program_(bundle.program) {
    const fs::path root = folder_.path() / "program";
    fs::create_directory(root);
    for (const auto& [name, content] : bundle.files) {
        const fs::path relative = name;
        if (relative.is_absolute() || std::count(relative.begin(), relative.end(), "..") > 0) {
            throw InputError("a stored program has a file outside its folder: " + excerpt(name));
        }
        fs::create_directories((root / relative).parent_path());
        write_file(root / relative, content);
    }
    fs::permissions(root, fs::perms{0755});
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
        fs::permissions(entry, fs::perms{0755});
    }
    program_.folder = bundle.digest.empty() ? "" : root;  // a command typed by hand has no digest
}

}  // namespace arbiter
