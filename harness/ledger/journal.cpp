// A posting is two frames: its key, and its compressed MessagePack.

#include "harness/ledger/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/endian/conversion.hpp>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/serialize.hpp"
#include "harness/store/compression.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

// A backup copies a journal whole, but only if it has grown.
constexpr std::int64_t largest_journal = 64 * mebibyte;

// Shorter at the file's end.
std::string read_at(const Descriptor& file, std::int64_t offset, std::int64_t size) {
    std::string bytes(size, '\0');
    const auto count = TEMP_FAILURE_RETRY(::pread(file.get(), bytes.data(), bytes.size(), offset));
    if (count < 0) {
        throw_errno("cannot read a journal");
    }
    bytes.resize(count);
    return bytes;
}

}  // namespace

std::map<std::string, fs::path> journals_in(const fs::path& folder) {
    std::map<std::string, fs::path> longest;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        if (const std::string name = entry.path().filename(); name.ends_with(".journal")) {
            fs::path& kept = longest[name.substr(0, name.find('.'))];
            kept = kept.empty() || entry.file_size() > fs::file_size(kept) ? entry.path() : kept;
        }
    }
    return longest;
}

std::map<std::string, Extent> index_journals(const fs::path& folder) {
    constexpr std::int64_t longest_head = 64;
    constexpr std::size_t length_bytes = 4;
    std::map<std::string, Extent> index;
    for (const auto& [name, path] : journals_in(folder)) {
        const Descriptor file = open_file(path, O_RDONLY);
        // A kill can leave a part of a posting at the end, which was never acknowledged.
        for (std::int64_t offset = 0;;) {
            std::string head = read_at(file, offset, longest_head);
            const std::optional<std::string> key = take_frame(head);
            if (!key || key->empty() || head.size() < length_bytes) {
                break;
            }
            const Extent extent{
                name, offset + static_cast<std::int64_t>(key->size() + 2 * length_bytes),
                boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(head.data()))};
            if (offset = extent.offset + extent.size; std::cmp_less_equal(offset, fs::file_size(path))) {
                index.emplace(*key, extent);
            }
        }
    }
    return index;
}

std::optional<Posting> read_posting(const fs::path& folder, const Extent& extent) {
    const auto from = [&](const fs::path& path) -> std::optional<std::string> {
        return fs::exists(path) ? decompress(read_at(open_file(path, O_RDONLY), extent.offset, extent.size))
                                : std::nullopt;
    };
    std::optional<std::string> bytes = from(folder / (extent.journal + ".journal"));
    if (bytes = bytes ? std::move(bytes) : from(journals_in(folder)[extent.journal]); !bytes) {
        return std::nullopt;
    }
    auto posting = from_msgpack<Posting>(*bytes);
    posting.extent = extent;
    return posting;
}

void sync_to_disk(const fs::path& path) {
    if (::fsync(open_file(path, O_RDONLY).get()) != 0) {
        throw_errno("cannot write " + path.string());
    }
}

void JournalWriter::append(std::vector<Posting>& postings, const std::function<void()>& commit) {
    if (!file_ || size_ > largest_journal) {
        name_ = new_key();
        size_ = 0;
        file_ = open_file(folder_ / (name_ + ".journal"), O_WRONLY | O_CREAT | O_EXCL | O_APPEND, 0600);
        sync_to_disk(folder_);
    }
    const fs::path path = folder_ / (name_ + ".journal");
    std::string bytes;
    for (Posting& posting : postings) {
        const std::string packed = compress(to_msgpack(posting));
        bytes += frame(posting.key()) + frame(packed);
        posting.extent = {name_, size_ + std::ssize(bytes) - std::ssize(packed), std::ssize(packed)};
    }
    try {
        write_all(file_.get(), bytes, path);
        sync_to_disk(path);
        commit();
        size_ += std::ssize(bytes);
    } catch (...) {
        // A backup may have these bytes already, so no others take their place.
        std::error_code ignored;
        size_ == 0 ? (void)fs::remove(path, ignored) : fs::resize_file(path, size_, ignored);
        file_.close();
        throw;
    }
}

}  // namespace arbiter
