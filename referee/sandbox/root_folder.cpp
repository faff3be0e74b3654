#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "common/error.hpp"
#include "referee/sandbox/file_calls.hpp"
#include "referee/sandbox/identity.hpp"
#include "referee/sandbox/mode.hpp"
#include "referee/sandbox/namespaces.hpp"

namespace arbiter {
namespace {

// The new root is put together over this folder, so sources are opened first: they may lie below it.
constexpr const char* staging = "/tmp";

fs::path staged(const fs::path& inside) {
    return staging / inside.relative_path();
}

void mount_or_throw(const std::string& source, const fs::path& target, const char* type, unsigned long flags,
                    const std::string& options = "") {
    if (::mount(source.c_str(), target.c_str(), type, flags, options.c_str()) != 0) {
        throw_errno("cannot mount " + target.string());
    }
}

void make_read_only(const fs::path& target) {
    // A user namespace may not drop the flags that the mount already had.
    struct statvfs before{};
    ::statvfs(target.c_str(), &before);
    const unsigned long kept = before.f_flag & (ST_NODEV | ST_NOEXEC);
    mount_or_throw("", target, nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | kept);
}

bool entry_exists(const fs::path& path) {
    return fs::exists(fs::symlink_status(path));
}

void bind_read_only(const Descriptor& source, const fs::path& inside) {
    const fs::path target = staged(inside);
    if (entry_exists(target)) {
        return;  // it lies in a folder that is mounted already
    }
    const std::string handle = fmt::format("/proc/self/fd/{}", source.get());
    fs::create_directories(fs::is_directory(handle) ? target : target.parent_path());
    if (!entry_exists(target)) {
        write_file(target, "");
    }
    mount_or_throw(handle, target, nullptr, MS_BIND | MS_REC);
    make_read_only(target);
}

void cover(const std::string& inside) {
    if (const fs::path target = staged(inside); fs::is_directory(target)) {
        mount_or_throw("tmpfs", target, "tmpfs", MS_RDONLY, "mode=755");
    } else if (entry_exists(target)) {
        mount_or_throw("/dev/null", target, nullptr, MS_BIND);
    }
}

void link(const fs::path& inside, const fs::path& destination) {
    std::error_code already_there;
    fs::create_directories(inside.parent_path(), already_there);
    fs::create_symlink(destination, inside, already_there);
}

void mount_scratch(Bytes size) {
    const fs::path scratch = staged(PrivateRoot::scratch_path);
    fs::create_directory(scratch);
    const std::string owner = drops_to_nobody() ? fmt::format(",uid={0},gid={0}", nobody) : "";
    mount_or_throw("tmpfs", scratch, "tmpfs", MS_NOSUID | MS_NODEV,
                   fmt::format("size={},nr_inodes={},mode=700{}", size, size / (4 * kibibyte), owner));
}

}  // namespace

void change_root(const fs::path& program, const Runtime& runtime, Bytes scratch_size) {
    std::map<fs::path, Descriptor> sources;  // sorted, so a folder comes before what it holds
    std::map<fs::path, fs::path> links = {{"/dev/fd", "/proc/self/fd"},
                                          {"/dev/stdin", "/proc/self/fd/0"},
                                          {"/dev/stdout", "/proc/self/fd/1"},
                                          {"/dev/stderr", "/proc/self/fd/2"}};
    for (const auto* paths : {&system_paths(), &runtime.readable}) {
        for (const fs::path path : *paths) {
            std::error_code missing;
            if (const fs::path real = fs::canonical(path, missing); !missing) {
                sources.emplace(real, open_file(real, O_PATH));
                links.emplace(path, real);
            }
        }
    }
    if (!program.empty()) {
        sources.emplace(PrivateRoot::program_path, open_file(program, O_PATH));
    }

    ::umask(022);
    mount_or_throw("tmpfs", staging, "tmpfs", MS_NOSUID, "mode=755");
    mount_scratch(scratch_size);
    for (const auto& [inside, source] : sources) {
        bind_read_only(source, inside);
    }
    std::ranges::for_each(runtime.hidden, cover);
    fs::create_directory(staged("/proc"));
    mount_or_throw("proc", staged("/proc"), "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY,
                   "hidepid=2");

    if (::chdir(staging) != 0 || ::syscall(SYS_pivot_root, ".", ".") != 0 ||
        ::umount2(".", MNT_DETACH) != 0) {
        throw_errno("cannot change the root folder");
    }
    for (const auto& [inside, destination] : links) {
        link(inside, destination);
    }
    for (const char* folder : temporary_folders) {
        link(folder, PrivateRoot::scratch_path);
    }
    for (const auto& [path, text] : account_files(PrivateRoot::scratch_path)) {
        if (!entry_exists(path)) {
            write_file(path, text);
        }
    }
    make_read_only("/");
}

}  // namespace arbiter
