#include "harness/serve/upload.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/intake/entry_tree.hpp"

namespace arbiter {
namespace {

fs::path path_in_upload(const std::string& name) {
    const fs::path path =
        fs::path(replace_all(name.substr(0, 501), "\\", "/")).relative_path().lexically_normal();
    const auto is_odd = [](const fs::path& part) {
        return part.empty() || part == ".." || part == "." || part.native().size() > 200;
    };
    if (path.empty() || name.size() > 500 || std::ranges::any_of(path, is_odd)) {
        throw HttpError{400, excerpt(name) + " cannot be the name of a file."};
    }
    if (std::distance(path.begin(), path.end()) > deepest_folder) {
        throw HttpError{400,
                        fmt::format("{} lies more than {} folders deep.", excerpt(name), deepest_folder - 1)};
    }
    return path;
}

}  // namespace

HttpError UploadFile::too_large() const {
    return {413, fmt::format("An upload may have {} files, and {} in all.", most_uploaded_files,
                             format_bytes(limit_))};
}

UploadFile::UploadFile(const fs::path& folder, Bytes limit) : limit_(limit) {
    const fs::path path = folder / new_key();
    file_ = open_file(path, O_RDWR | O_CREAT | O_EXCL, 0600);
    fs::remove(path);
}

void UploadFile::add(const std::string& name, std::uint64_t offset, std::string_view bytes) {
    const fs::path path = path_in_upload(name);
    if (offset == 0) {
        const auto below = parts_.lower_bound(path / "");
        bool collides = (parts_.contains(path) && parts_.at(path).size > 0) ||
                        (below != parts_.end() && below->first.starts_with((path / "").native()));
        for (fs::path above = path.parent_path(); !above.empty(); above = above.parent_path()) {
            collides = collides || parts_.contains(above);
        }
        if (collides) {
            throw HttpError{
                400, "Two files are named " + excerpt(name) + "; hand in a zip, which keeps their folders."};
        }
        if (parts_[path].start = size_; parts_.size() > most_uploaded_files) {
            throw too_large();
        }
    }
    write_all(file_.get(), bytes, "an upload");
    parts_[path].size += std::ssize(bytes);
    size_ += std::ssize(bytes);
}

void UploadFile::check() const {
    if (parts_.empty()) {
        throw HttpError{
            400, "No file was sent. Send each as a part named \"file\", as curl's -F file=@player.py does."};
    }
    if (size_ == 0) {
        throw HttpError{400,
                        excerpt(parts_.begin()->first) + " is empty, so nothing was handed in. Is it saved?"};
    }
}

Files UploadFile::files() const {
    Files files;
    for (const auto& [name, part] : parts_) {
        std::string& bytes = files[name] = std::string(part.size, '\0');
        if (TEMP_FAILURE_RETRY(::pread(file_.get(), bytes.data(), bytes.size(), part.start)) != part.size) {
            throw_errno("cannot read an upload back");
        }
    }
    return files;
}

}  // namespace arbiter
