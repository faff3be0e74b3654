#include "referee/sandbox/file_calls.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/openat2.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

#include "common/text.hpp"
#include "referee/process/proc_stats.hpp"
#include "referee/sandbox/identity.hpp"

namespace arbiter {

// Those up to `readlink` change no folder, and those from `chmod` on are the changing calls.
enum class FileAction {
    open,
    chdir,
    stat,
    statx,
    access,
    readlink,
    mkdir,
    unlink,
    symlink,
    rename,
    link,
    chmod,
    utime,
    truncate
};

namespace {

using Action = FileAction;

struct Form {
    const char* name;
    Action action;
    // A letter for each argument: descriptor, path, flags, mode, buffer or number.
    std::string_view arguments;
    int flags = 0;
};

constexpr std::array forms{Form{"open", Action::open, "pfm"},
                           Form{"openat", Action::open, "dpfm"},
                           Form{"creat", Action::open, "pm", O_CREAT | O_WRONLY | O_TRUNC},
                           Form{"chdir", Action::chdir, "p"},
                           Form{"stat", Action::stat, "pb"},
                           Form{"lstat", Action::stat, "pb", AT_SYMLINK_NOFOLLOW},
                           Form{"newfstatat", Action::stat, "dpbf"},
                           Form{"statx", Action::statx, "dpfnb"},
                           Form{"access", Action::access, "pm"},
                           Form{"faccessat", Action::access, "dpm"},
                           Form{"faccessat2", Action::access, "dpmf"},
                           Form{"readlink", Action::readlink, "pbn", AT_SYMLINK_NOFOLLOW},
                           Form{"readlinkat", Action::readlink, "dpbn", AT_SYMLINK_NOFOLLOW},
                           Form{"mkdir", Action::mkdir, "pm"},
                           Form{"mkdirat", Action::mkdir, "dpm"},
                           Form{"rmdir", Action::unlink, "p", AT_REMOVEDIR},
                           Form{"unlink", Action::unlink, "p"},
                           Form{"unlinkat", Action::unlink, "dpf"},
                           Form{"symlink", Action::symlink, "bp"},
                           Form{"symlinkat", Action::symlink, "bdp"},
                           Form{"rename", Action::rename, "pp"},
                           Form{"renameat", Action::rename, "dpdp"},
                           Form{"renameat2", Action::rename, "dpdpf"},
                           Form{"link", Action::link, "pp"},
                           Form{"linkat", Action::link, "dpdpf"},
                           Form{"chmod", Action::chmod, "pm"},
                           Form{"fchmod", Action::chmod, "dm"},
                           Form{"fchmodat", Action::chmod, "dpm"},
                           Form{"utimensat", Action::utime, "dpbf"},
                           Form{"truncate", Action::truncate, "pn"}};

const Form* form_of(int call) {
    static const auto by_number = [] {
        std::map<int, const Form*> made;
        for (const Form& form : forms) {
            made[::seccomp_syscall_resolve_name(form.name)] = &form;
        }
        return made;
    }();
    const auto found = by_number.find(call);
    return found == by_number.end() ? nullptr : found->second;
}

std::vector<std::string> names_of_calls(bool changing) {
    std::vector<std::string> names;
    for (const Form& form : forms) {
        if ((form.action >= Action::chmod) == changing) {
            names.emplace_back(form.name);
        }
    }
    return names;
}

bool is_in(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::int64_t result_of(std::int64_t status) {
    return status < 0 ? -errno : status;
}

std::string handle_of(const Descriptor& file) {
    return fmt::format("/proc/self/fd/{}", file.get());
}

// As the thread sees it. Empty if there is no such descriptor.
fs::path path_of(pid_t thread, int descriptor) {
    const std::string link = descriptor == AT_FDCWD ? "cwd" : fmt::format("fd/{}", descriptor);
    std::error_code gone;
    return fs::read_symlink(handle_of(open_as_owner(fmt::format("/proc/{}/{}", thread, link), O_PATH)), gone);
}

// A link that leads out of the folder gives ENOSYS, like all else that the sandbox cannot do.
Descriptor open_beneath(const fs::path& folder, const fs::path& path, int flags, mode_t mode = 0) {
    constexpr int most_tries = 100;  // any rename on the machine makes the kernel give up on a ".."
    const Descriptor top(::open(folder.c_str(), O_PATH | O_CLOEXEC));
    const open_how how{.flags = static_cast<unsigned>(flags | O_CLOEXEC),
                       .mode = mode,
                       .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    long file = -1;
    for (int tries = 0; tries == 0 || (file < 0 && errno == EAGAIN && tries < most_tries); ++tries) {
        file = ::syscall(SYS_openat2, top.get(), path.c_str(), &how, sizeof how);
    }
    errno = errno == EXDEV ? ENOSYS : errno;
    return Descriptor(static_cast<int>(file));
}

// While this lasts, we make files with the thread's umask.
class Umask {
public:
    explicit Umask(pid_t thread) : own_(::umask(022)) {
        std::array<char, 256> status{};
        const Descriptor file = open_as_owner(fmt::format("/proc/{}/status", thread), O_RDONLY);
        std::ignore = ::read(file.get(), status.data(), status.size() - 1);
        if (const char* line = std::strstr(status.data(), "\nUmask:")) {
            ::umask(std::strtoul(std::strchr(line, ':') + 1, nullptr, 8));
        }
    }
    Umask(const Umask&) = delete;
    Umask& operator=(const Umask&) = delete;
    ~Umask() { ::umask(own_); }

private:
    mode_t own_;
};

void hand_over(const Descriptor& folder, const char* name) {
    if (drops_to_nobody()) {
        std::ignore = ::fchownat(folder.get(), name, nobody, nobody, AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH);
    }
}

FileCalls::Outcome open_for(pid_t thread, const fs::path& scratch, const fs::path& path, int flags,
                            mode_t mode) {
    // Not O_PATH, since such a descriptor cannot be handed over.
    constexpr int known =
        O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | O_NONBLOCK | O_NOFOLLOW | O_TMPFILE;
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    std::optional<Umask> mask;
    if (creates) {
        mask.emplace(thread);
    }
    Descriptor file = open_beneath(scratch, path, flags & known, creates ? mode : 0);
    const std::int64_t value = result_of(file.get());
    if (file && creates) {
        hand_over(file, "");
    }
    return {value, std::move(file), (flags & O_CLOEXEC) != 0};
}

// Sealed, or it would be memory that is not counted.
FileCalls::Outcome open_text(const std::string& text, int flags) {
    Descriptor file(::memfd_create("text", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (::pwrite(file.get(), text.data(), text.size(), 0) < 0 ||
        ::fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
        return {-errno};
    }
    return {0, std::move(file), (flags & O_CLOEXEC) != 0};
}

}  // namespace

struct FileCalls::Call {
    struct Path {
        int folder = AT_FDCWD;
        std::uint64_t address = 0;
        std::string text;  // empty where the descriptor itself is meant
    };

    explicit Call(const seccomp_data& data)
        : action(form_of(data.nr)->action), flags(form_of(data.nr)->flags) {
        Path next;
        for (std::size_t place = 0; const char letter : form_of(data.nr)->arguments) {
            const std::uint64_t value = data.args[place++];
            next.folder = letter == 'd' ? static_cast<int>(value) : next.folder;
            flags = letter == 'f' ? static_cast<int>(value) : flags;
            mode = letter == 'm' ? value & ACCESSPERMS : mode;
            buffer = letter == 'b' ? value : buffer;
            number = letter == 'n' ? value : number;
            if (letter == 'p') {
                next.address = value;
                paths.push_back(std::exchange(next, {}));
            }
        }
        if (paths.empty()) {
            paths.push_back(next);
        }
    }

    // For opening its file with O_PATH.
    int lookup_flags() const { return O_PATH | ((flags & AT_SYMLINK_NOFOLLOW) != 0 ? O_NOFOLLOW : 0); }

    Action action;
    int flags;
    mode_t mode = 0;
    std::uint64_t buffer = 0;
    std::uint64_t number = 0;
    std::vector<Path> paths;
};

std::vector<std::string> FileCalls::changing_calls() {
    return names_of_calls(true);
}

std::vector<std::string> FileCalls::naming_calls() {
    return names_of_calls(false);
}

bool FileCalls::takes(int call) {
    return form_of(call) != nullptr;
}

void FileCalls::keep_for_restart(const seccomp_notif& notice, Outcome outcome) {
    constexpr std::size_t most_threads = 16;  // each may hold a descriptor of ours
    if (interrupted_.size() == most_threads) {
        interrupted_.clear();
    }
    interrupted_[static_cast<pid_t>(notice.pid)] = {notice.data, std::move(outcome)};
}

std::optional<FileCalls::Outcome> FileCalls::make(const seccomp_notif& notice) {
    const auto thread = static_cast<pid_t>(notice.pid);
    if (auto earlier = interrupted_.extract(thread);
        earlier && std::memcmp(&earlier.mapped().first, &notice.data, sizeof notice.data) == 0) {
        return std::move(earlier.mapped().second);
    }
    if (const auto done = std::exchange(rewriting_, {});
        done && thread == thread_ && read_text(done->address) == done->after) {
        write(done->address, done->before.data(), done->before.size());
    }
    if (std::exchange(thread_, thread) != thread) {
        memory_.close();
    }
    Call call(notice.data);
    for (Call::Path& path : call.paths) {
        path.text = path.address == 0 ? "" : read_text(path.address);
    }
    const Call::Path& first = call.paths.front();
    if (call.action >= Action::chmod) {
        const bool is_known = first.address == 0 || !first.text.empty();
        return Outcome{change(call, is_known ? in_scratch(first.folder, first.text) : std::nullopt)};
    }
    // Libraries pass over settings that are missing, but fail on those that they see and may not read.
    if ((first.text.starts_with("/etc/") || is_in(first.text, "/sys")) && !is_kept(first.text)) {
        const auto accounts = account_files(place_.scratch_inside);
        if (!accounts.contains(first.text)) {
            return Outcome{-ENOENT};
        }
        if (call.action == Action::open && (call.flags & O_ACCMODE) == O_RDONLY) {
            return open_text(accounts.at(first.text), call.flags);
        }
    }
    if (std::ranges::all_of(call.paths,
                            [&](const auto& path) { return temporary_folder_of(path.text).empty(); })) {
        return std::nullopt;
    }
    std::vector<fs::path> paths;
    for (const Call::Path& path : call.paths) {
        const auto found = in_scratch(path.folder, path.text);
        if (!found) {
            return std::nullopt;
        }
        paths.push_back(*found);
    }
    if (call.action == Action::open) {
        return open_for(thread, place_.scratch, paths.front(), call.flags, call.mode);
    }
    if (call.action == Action::chdir) {
        return enter(call, place_.scratch_inside / paths.front());
    }
    return Outcome{call.action < Action::mkdir ? look_at(call, paths.front()) : edit_folder(call, paths)};
}

std::string FileCalls::read_text(std::uint64_t address) {
    std::array<char, PATH_MAX> text;
    const auto read = [&](std::size_t most) {
        return ::pread(memory_.get(), text.data(), most, static_cast<off_t>(address));
    };
    for (const std::size_t most : {std::size_t{256}, text.size()}) {
        ssize_t count = read(most);
        // After an exec, the file shows nothing until it is opened anew.
        if (count <= 0) {
            memory_ = open_as_owner(fmt::format("/proc/{}/mem", thread_), O_RDWR);
            count = read(most);
        }
        if (count > 0 && std::memchr(text.data(), 0, count) != nullptr) {
            return text.data();
        }
    }
    return {};
}

bool FileCalls::write(std::uint64_t address, const void* bytes, std::size_t size) const {
    return ::pwrite(memory_.get(), bytes, size, static_cast<off_t>(address)) == static_cast<ssize_t>(size);
}

bool FileCalls::is_kept(std::string_view path) const {
    return std::ranges::any_of(
        place_.kept, [&](const std::string& kept) { return is_in(path, kept) || is_in(kept, path); });
}

std::string_view FileCalls::temporary_folder_of(std::string_view path) const {
    for (const std::string_view folder : temporary_folders) {
        if (is_in(path, folder) && (path == folder || !is_kept(path))) {
            return folder;
        }
    }
    return {};
}

// From the scratch folder, with no ".." in it.
std::optional<fs::path> FileCalls::in_scratch(int folder, const std::string& path) const {
    // This is how the C library changes the mode of a file without following a link.
    if (const std::string_view own = "/proc/self/fd/"; path.starts_with(own)) {
        return in_scratch(static_cast<int>(parse_integer(path.substr(own.size())).value_or(-1)), "");
    }
    const std::string whole =
        (path.starts_with('/') ? fs::path(path) : path_of(thread_, folder) / path).lexically_normal();
    const std::string_view top =
        is_in(whole, place_.scratch_inside) ? place_.scratch_inside : temporary_folder_of(whole);
    if (top.empty()) {
        return std::nullopt;
    }
    return "." + whole.substr(top.size(), whole.find_last_not_of('/') + 1 - top.size());
}

// Only the program can change its folder. So until its next call, a relative path takes the place of its own.
std::optional<FileCalls::Outcome> FileCalls::enter(const Call& call, const fs::path& target) {
    const Call::Path& path = call.paths.front();
    std::string relative = target.lexically_normal().lexically_relative(path_of(thread_, AT_FDCWD));
    if (relative.empty() || relative.size() > path.text.size()) {
        return Outcome{-ENOSYS};
    }
    relative.resize(path.text.size(), '/');
    rewriting_ = {path.address, path.text, relative};
    return write(path.address, relative.data(), relative.size()) ? std::nullopt
                                                                 : std::optional(Outcome{-ENOSYS});
}

// Elsewhere modes and times stay as they are, without an error. So do those of the scratch folder itself,
// which lasts from game to game.
std::int64_t FileCalls::change(const Call& call, const std::optional<fs::path>& path) const {
    const std::int64_t refusal = call.action == Action::truncate ? -EACCES : 0;
    if (!path) {
        return refusal;
    }
    const Descriptor file = open_beneath(place_.scratch, *path, call.lookup_flags());
    if (!file) {
        const bool is_deleted = call.paths.front().text.empty();
        return errno == ENOSYS || is_deleted ? refusal : -errno;
    }
    struct stat status{};
    std::error_code gone;
    // Without Landlock, a program may have made a hard link to a file of root's.
    if (::fstat(file.get(), &status) != 0 || (drops_to_nobody() && status.st_uid != nobody) ||
        fs::equivalent(handle_of(file), place_.scratch, gone)) {
        return refusal;
    }
    if (call.action == Action::chmod) {
        // A folder that we could not read would count as over the limit.
        return result_of(::chmod(handle_of(file).c_str(), call.mode | (S_ISDIR(status.st_mode) ? 0500 : 0)));
    }
    if (call.action == Action::truncate) {
        return call.number > static_cast<std::uint64_t>(place_.longest_file)
                   ? -EFBIG
                   : result_of(::truncate(handle_of(file).c_str(), static_cast<off_t>(call.number)));
    }
    std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_NOW}}};
    if (call.buffer != 0) {
        const Descriptor memory = open_as_owner(fmt::format("/proc/{}/mem", thread_), O_RDONLY);
        std::ignore = ::pread(memory.get(), times.data(), sizeof times, static_cast<off_t>(call.buffer));
    }
    return result_of(::utimensat(AT_FDCWD, handle_of(file).c_str(), times.data(), 0));
}

std::int64_t FileCalls::look_at(const Call& call, const fs::path& path) const {
    const Descriptor file = open_beneath(place_.scratch, path, call.lookup_flags());
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0) {
        return -errno;
    }
    if (call.action == Action::stat) {
        return write(call.buffer, &status, sizeof status) ? 0 : -EFAULT;
    }
    if (call.action == Action::access) {
        return (call.mode & ~(status.st_mode >> 6U)) == 0 ? 0 : -EACCES;
    }
    if (struct statx more{}; call.action == Action::statx) {
        return ::statx(file.get(), "", AT_EMPTY_PATH, call.number, &more) != 0 ? -errno
               : write(call.buffer, &more, sizeof more)                        ? 0
                                                                               : -EFAULT;
    }
    std::array<char, PATH_MAX> target{};
    const ssize_t size = ::readlinkat(file.get(), "", target.data(), std::min(call.number, target.size()));
    return size < 0 ? -EINVAL : write(call.buffer, target.data(), size) ? size : -EFAULT;
}

// None of these follows a link in the last part of a path.
std::int64_t FileCalls::edit_folder(const Call& call, const std::vector<fs::path>& paths) {
    std::vector<Descriptor> folders;
    for (const fs::path& path : paths) {
        if (!folders.emplace_back(
                open_beneath(place_.scratch, "." / path.parent_path(), O_PATH | O_DIRECTORY))) {
            return -errno;
        }
    }
    const int from = folders.front().get();
    const int to = folders.back().get();
    const std::string name = paths.front().filename();
    const std::string new_name = paths.back().filename();
    switch (call.action) {
        case Action::unlink:
            return result_of(::unlinkat(from, name.c_str(), call.flags));
        case Action::rename:
            return result_of(::renameat2(from, name.c_str(), to, new_name.c_str(),
                                         call.flags & (RENAME_NOREPLACE | RENAME_EXCHANGE)));
        case Action::link:
            return result_of(::linkat(from, name.c_str(), to, new_name.c_str(), 0));
        default:
            const Umask mask(thread_);
            const std::int64_t result = result_of(
                call.action == Action::mkdir ? ::mkdirat(to, name.c_str(), call.mode)
                                             : ::symlinkat(read_text(call.buffer).c_str(), to, name.c_str()));
            if (result == 0) {
                hand_over(folders.back(), name.c_str());
            }
            return result;
    }
}

}  // namespace arbiter
