#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace arbiter {

namespace fs = std::filesystem;

// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void close();

private:
    int number_ = -1;
};

// All of these throw std::system_error, naming the path and the cause.
Descriptor open_file(const fs::path& path, int flags, unsigned mode = 0666);  // always close-on-exec
std::string read_file(const fs::path& path);
std::string read_some(int descriptor);  // blocks; empty at the end of the input
void write_file(const fs::path& path, std::string_view content);
void write_all(int descriptor, std::string_view bytes, const std::string& name);

// Writes beside `path` and renames, so that a full disk or a kill leaves the old file whole.
void replace_file(const fs::path& path, std::string_view content);

// The folder of Arbiter's executables, and that of the data that ships with them (languages, kits,
// templates).
fs::path program_directory();
fs::path data_directory();

// The regular files in it and below it; 0 if it is missing.
std::int64_t count_files(const fs::path& folder);

// Whether `path` is `folder` or lies below it, links followed. Neither has to exist.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace arbiter
