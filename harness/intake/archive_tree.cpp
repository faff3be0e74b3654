#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/entry_tree.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

using Kind = TreeEntry::Kind;

// These count clutter too, which is listed but never unpacked.
constexpr std::size_t most_inner_entries = 100'000;
constexpr Bytes largest_inner_archive = gibibyte;

constexpr std::size_t block_size = 64 * kibibyte;

// Reads an archive once, from its start.
class ArchiveReader {
public:
    ArchiveReader(const fs::path& file, std::string_view bytes, bool may_be_one_file)
        : handle_(archive_read_new(), archive_read_free) {
        // Only what libarchive decodes itself: for other filters it would start programs.
        for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_filter_zstd,
                                   archive_read_support_format_zip_seekable, archive_read_support_format_tar,
                                   archive_read_support_format_7zip, archive_read_support_format_rar,
                                   archive_read_support_format_rar5}) {
            support(handle());
        }
        if (may_be_one_file) {
            archive_read_support_format_raw(handle());
        }
        check(file.empty() ? archive_read_open_memory(handle(), bytes.data(), bytes.size())
                           : archive_read_open_filename(handle(), file.c_str(), block_size));
        is_open_ = true;
    }

    archive_entry* next() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(handle(), &entry);
        check(status);
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    // Stops as soon as it has more than `most`.
    std::string content(Bytes most) {
        std::string content;
        std::array<char, block_size> block;
        while (std::ssize(content) <= most) {
            const auto count = archive_read_data(handle(), block.data(), block.size());
            if (count < 0) {
                fail();
            }
            if (count == 0) {
                break;
            }
            content.append(block.data(), count);
        }
        return content;
    }

    bool is_format(int format) { return (archive_format(handle()) & ARCHIVE_FORMAT_BASE_MASK) == format; }

    [[noreturn]] void fail(const char* fallback = "a checksum is wrong") {
        const char* words = archive_error_string(handle());
        const std::string cause = replace_all(printable(trim(words != nullptr ? words : fallback)),
                                              "deflation-64-bit", "Deflate64");
        // libarchive crashes in this call unless it has recognised the format.
        const int locked = is_open_ ? archive_read_has_encrypted_entries(handle()) : 0;
        if (locked > 0 || mentions(cause, "Encryption|encrypted")) {
            throw Unreadable("the archive is locked with a password");
        }
        // Before its version 3.7.7, it takes such a file's encrypted bytes for its content.
        if (locked < 0 && archive_format(handle()) == ARCHIVE_FORMAT_RAR_V5) {
            throw Unreadable("the RAR 5 archive cannot be unpacked, and may be locked with a password (" +
                             cause + ")");
        }
        throw Unreadable(mentions(cause, "compression method")
                             ? "the archive is packed in a way that Arbiter cannot unpack (" + cause +
                                   "); make an ordinary zip of it"
                             : "the archive is damaged, or of an unknown kind (" + cause + ")");
    }

private:
    archive* handle() { return handle_.get(); }

    void check(int status) {
        if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) {
            fail();
        }
    }

    Utf8Locale locale_;
    bool is_open_ = false;
    std::unique_ptr<archive, int (*)(archive*)> handle_;
};

Kind kind_of(archive_entry* entry) {
    const auto type = archive_entry_filetype(entry);
    if (type == AE_IFLNK || archive_entry_hardlink(entry) != nullptr) {
        return Kind::link;
    }
    return type == AE_IFREG ? Kind::file : type == AE_IFDIR ? Kind::folder : Kind::special;
}

class ArchiveTree final : public EntryTree {
public:
    // Reads `file`, or else `bytes`.
    ArchiveTree(fs::path file, std::string bytes, const std::string& name, fs::path scratch)
        : file_(std::move(file)),
          bytes_(std::move(bytes)),
          scratch_(std::move(scratch)),
          stamp_(file_.empty() ? "" : settled_stamp(file_)) {
        const std::string extension = lower_extension(name);
        const bool is_compressed =
            extension == ".gz" || extension == ".bz2" || extension == ".xz" || extension == ".zst";
        if (file_.empty() && is_compressed && fs::path(name).stem() == without_archive_extension(name)) {
            single_file_name_ = fs::path(name).stem();
        }
        read_index();
    }

    std::vector<TreeEntry> list(const std::string& folder) override {
        return mapped(folders_[folder], [](const auto& named) { return named.second; });
    }

    void prepare(const std::vector<TreeEntry>& files) override {
        std::map<std::size_t, const TreeEntry*> wanted;
        for (const TreeEntry& file : files) {
            wanted.emplace(members_.at(file.path).number, &file);
        }
        // A damaged member ends a pass. In the class's archive the next pass skips it, so that only one
        // student is affected. A student's own archive fails as a whole.
        while (!wanted.empty()) {
            try {
                unpack(wanted);
            } catch (const Unreadable& error) {
                do {
                    members_.at(wanted.begin()->second->path).error = error.what();
                    wanted.erase(wanted.begin());
                } while (file_.empty() && !wanted.empty());
            }
        }
    }

    std::string read(const TreeEntry& file) override {
        const Member& member = members_.at(file.path);
        if (!member.error.empty()) {
            throw Unreadable(member.error);
        }
        std::string content(file.size, '\0');
        if (::pread(spool_.get(), content.data(), content.size(), member.offset) != file.size) {
            throw_errno("cannot read an unpacked file in " + scratch_.string());
        }
        return content;
    }

private:
    struct Member {
        std::size_t number = 0;
        Bytes offset = 0;  // in the spool
        std::string error;
    };

    void read_index() {
        ArchiveReader reader(file_, bytes_, !single_file_name_.empty());
        Bytes total = 0;
        std::size_t number = 0;
        for (archive_entry* entry = reader.next(); entry != nullptr; entry = reader.next(), ++number) {
            const Bytes size =
                archive_entry_size_is_set(entry) != 0
                    ? std::clamp<Bytes>(archive_entry_size(entry), 0, largest_inner_archive + 1)
                    : std::ssize(reader.content(largest_submission));
            total += size;
            if (file_.empty() && (number == most_inner_entries || total > largest_inner_archive)) {
                throw too_large();
            }
            const char* written = archive_entry_pathname(entry);
            std::string path = written != nullptr ? written : fmt::format("unnamed-{}", number);
            if (reader.is_format(ARCHIVE_FORMAT_RAW)) {
                path = single_file_name_;
            } else if (reader.is_format(ARCHIVE_FORMAT_ZIP)) {
                path = from_zip_name(path);
            }
            add(replace_all(path, "\\", "/"), {.kind = kind_of(entry), .size = size, .stamp = stamp_},
                number);
        }
    }

    // "ada/../x" is listed in the folder "ada", as an entry "../x" of the kind `outside`.
    void add(const std::string& path, TreeEntry entry, std::size_t number) {
        std::vector<std::string> parts = split(path, '/');
        std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
        if (parts.empty()) {
            return;
        }
        const bool is_absolute = path.starts_with('/') || path.find(":/") == 1;
        if (const auto up = is_absolute ? parts.begin() : std::ranges::find(parts, ".."); up != parts.end()) {
            const std::string rest = is_absolute ? path : join({up, parts.end()}, "/");
            parts.erase(up, parts.end());
            parts.push_back(rest);
            entry.kind = Kind::outside;
        }
        // Bounds the work. What is left is still deep enough to be refused.
        parts.resize(std::min<std::size_t>(parts.size(), 2 * deepest_folder));
        std::string folder;
        for (std::size_t depth = 0; depth < parts.size(); ++depth) {
            TreeEntry step = depth + 1 == parts.size() ? entry : TreeEntry{.kind = Kind::folder};
            step.name = parts[depth];
            step.path = folder.empty() ? step.name : folder + "/" + step.name;
            // Of two entries with one name the later counts, as when they are unpacked.
            folders_[folder][step.name] = step;
            folder = step.path;
        }
        members_[folder] = {.number = number};
    }

    void unpack(std::map<std::size_t, const TreeEntry*>& wanted) {
        ArchiveReader reader(file_, bytes_, !single_file_name_.empty());
        for (std::size_t number = 0; !wanted.empty(); ++number) {
            if (reader.next() == nullptr) {
                throw Unreadable("the archive changed while it was read");
            }
            if (const auto [wanted_number, file] = *wanted.begin(); number == wanted_number) {
                const std::string content = reader.content(file->size);
                if (std::ssize(content) != file->size) {
                    reader.fail("a file is not of the size that it states");
                }
                members_.at(file->path).offset = spool(content);
                wanted.erase(wanted.begin());
            }
        }
    }

    Bytes spool(const std::string& content) {
        if (!spool_) {
            fs::create_directories(scratch_);
            std::string name = scratch_ / ".unpacked-XXXXXX";
            spool_ = Descriptor(::mkostemp(name.data(), O_CLOEXEC));
            if (!spool_) {
                throw_errno("cannot write in " + scratch_.string());
            }
            ::unlink(name.c_str());
        }
        write_all(spool_.get(), content, scratch_);
        return std::exchange(spooled_, spooled_ + std::ssize(content));
    }

    fs::path file_;
    std::string bytes_;
    fs::path scratch_;
    std::string stamp_;
    std::string single_file_name_;  // "ada.py" for "ada.py.gz", which may hold no archive
    std::map<std::string, std::map<std::string, TreeEntry>> folders_;
    std::map<std::string, Member> members_;
    Descriptor spool_;
    Bytes spooled_ = 0;
};

}  // namespace

std::unique_ptr<EntryTree> open_archive(const fs::path& file, const fs::path& scratch) {
    return std::make_unique<ArchiveTree>(file, "", file.filename(), scratch);
}

std::unique_ptr<EntryTree> open_inner_archive(const std::string& name, std::string bytes,
                                              const fs::path& scratch) {
    if (bytes.empty()) {
        throw Unreadable("the archive is damaged (the file is empty)");
    }
    return std::make_unique<ArchiveTree>("", std::move(bytes), name, scratch);
}

std::string without_archive_extension(const std::string& name) {
    const std::string lower = lower_case(name);
    for (const std::string_view extension :
         {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".tar", ".tgz", ".tbz2", ".txz", ".7z",
          ".rar", ".gz", ".bz2", ".xz", ".zst"}) {
        if (lower.ends_with(extension) && name.size() > extension.size()) {
            return name.substr(0, name.size() - extension.size());
        }
    }
    return name;
}

}  // namespace arbiter
