#include "common/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "common/error.hpp"

namespace arbiter {
namespace {

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path).lexically_normal() : real;
}

}  // namespace

void Descriptor::close() {
    if (number_ >= 0) {
        ::close(std::exchange(number_, -1));
    }
}

Descriptor open_file(const fs::path& path, int flags, unsigned mode) {
    Descriptor file(static_cast<int>(TEMP_FAILURE_RETRY(::open(path.c_str(), flags | O_CLOEXEC, mode))));
    if (!file) {
        throw_errno("cannot open " + path.string());
    }
    return file;
}

std::string read_file(const fs::path& path) {
    const Descriptor file = open_file(path, O_RDONLY);
    std::string content;
    std::array<char, 16384> block;
    while (const auto count = TEMP_FAILURE_RETRY(::read(file.get(), block.data(), block.size()))) {
        if (count < 0) {
            throw_errno("cannot read " + path.string());
        }
        content.append(block.data(), count);
    }
    return content;
}

std::string read_some(int descriptor) {
    std::array<char, 16384> block;
    const auto count = TEMP_FAILURE_RETRY(::read(descriptor, block.data(), block.size()));
    if (count < 0) {
        throw_errno("cannot read a pipe");
    }
    return {block.data(), static_cast<std::size_t>(count)};
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const auto count = TEMP_FAILURE_RETRY(::write(descriptor, bytes.data(), bytes.size()));
        if (count < 0) {
            throw_errno("cannot write " + name);
        }
        bytes.remove_prefix(count);
    }
}

void write_file(const fs::path& path, std::string_view content) {
    write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC).get(), content, path.string());
}

void replace_file(const fs::path& path, std::string_view content) {
    const fs::path draft = path.parent_path() / (".draft-" + std::to_string(::getpid()));
    try {
        write_all(open_file(draft, O_WRONLY | O_CREAT | O_TRUNC).get(), content, path.string());
        fs::rename(draft, path);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

fs::path program_directory() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path data_directory() {
    return program_directory().parent_path() / "share" / "arbiter";
}

std::int64_t count_files(const fs::path& folder) {
    std::int64_t count = 0;
    std::error_code gone;
    for (fs::recursive_directory_iterator entry(folder, gone); !gone && entry != end(entry);
         entry.increment(gone)) {
        count += entry->is_regular_file(gone) ? 1 : 0;
    }
    return count;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative = resolved(path).lexically_relative(resolved(folder));
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace arbiter
