#include "referee/process/proc_stats.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <set>

#include "common/text.hpp"

namespace arbiter {
namespace {

Descriptor open_proc(const std::string& path) {
    return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

// Empty where the process has gone, which can happen at any moment.
std::string read_proc(const Descriptor& file) {
    std::array<char, 16384> block;
    const auto count = file ? ::pread(file.get(), block.data(), block.size(), 0) : 0;
    return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::string read_proc(const std::string& path) {
    return read_proc(open_proc(path));
}

bool is_input_read(const std::string& call) {
    static const std::string read_call = fmt::format("{} 0x0 ", SYS_read);
    static const std::string readv_call = fmt::format("{} 0x0 ", SYS_readv);
    return call.starts_with(read_call) || call.starts_with(readv_call);
}

// A root without CAP_SYS_PTRACE, as in Docker, may look into a process only as that process's user.
void as_owner_of(const std::string& path, const auto& work) {
    if (struct stat owner{}; ::geteuid() == 0 && ::stat(path.c_str(), &owner) == 0) {
        const int group = ::setfsgid(owner.st_gid);
        ::setfsuid(owner.st_uid);
        work();
        ::setfsuid(0);
        ::setfsgid(group);
    }
}

std::string read_as_owner(const std::string& path) {
    std::string text = read_proc(path);
    if (text.empty()) {
        as_owner_of(path, [&] { text = read_proc(path); });
    }
    return text;
}

std::vector<std::string> paths_in(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code gone;
    for (fs::directory_iterator entry(folder, gone); !gone && entry != fs::directory_iterator();
         entry.increment(gone)) {
        paths.push_back(entry->path());
    }
    return paths;
}

std::vector<std::string> threads_of(pid_t pid) {
    return paths_in(fmt::format("/proc/{}/task", pid));
}

std::int64_t labelled_number(const std::string& text, std::string_view label) {
    const auto at = text.find(label);
    return at == std::string::npos ? 0 : std::strtoll(text.c_str() + at + label.size(), nullptr, 10);
}

std::int64_t nth_number(std::string_view text, int index) {
    for (; index > 0 && !text.empty(); --index) {
        text.remove_prefix(std::min(text.find(' '), text.size() - 1) + 1);
    }
    return parse_integer(trim(text.substr(0, text.find(' ')))).value_or(0);
}

// /proc/PID/stat from the state on: the name before it may hold anything.
class Stat {
public:
    explicit Stat(const std::string& task) : text_(read_proc(task + "/stat")) {
        text_.erase(0, text_.empty() ? 0 : text_.rfind(')') + 2);
    }

    char state() const { return text_.empty() ? 'X' : text_[0]; }
    std::int64_t group() const { return nth_number(text_, 2); }
    std::int64_t threads() const { return nth_number(text_, 17); }
    Duration reaped_cpu() const {
        return Duration((nth_number(text_, 13) + nth_number(text_, 14)) * 1'000'000 / ::sysconf(_SC_CLK_TCK));
    }

private:
    std::string text_;
};

Duration from_nanoseconds(std::int64_t count) {
    return Duration(count / 1000);
}

Duration read_clock(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + from_nanoseconds(time.tv_nsec);
}

// A process whose first thread has exited shows its memory only through the others.
std::string status_of(pid_t pid) {
    std::string status = read_proc(fmt::format("/proc/{}/status", pid));
    if (status.find("\nVmRSS:") == std::string::npos) {
        if (const auto threads = threads_of(pid); threads.size() > 1) {
            status = read_proc(threads.back() + "/status");
        }
    }
    return status;
}

std::string read_whole(const std::string& path) {
    const Descriptor file = open_as_owner(path, O_RDONLY);
    std::string text;
    std::array<char, 16384> block;
    for (ssize_t count = 0;
         (count = TEMP_FAILURE_RETRY(::read(file.get(), block.data(), block.size()))) > 0;) {
        text.append(block.data(), count);
    }
    return text;
}

// What is resident, less the pages of files that it has mapped and not changed.
Bytes unfiled_memory(pid_t pid) {
    Bytes total = 0;
    bool is_file = false;
    for (const std::string& line : split(read_whole(fmt::format("/proc/{}/smaps", pid)), '\n')) {
        if (line.find('-') < line.find(' ')) {
            is_file = line.find('/') != line.npos && !mentions(line, "(deleted)| /dev/");
        }
        total += labelled_number(line, is_file ? "Anonymous:" : "Rss:") * kibibyte;
    }
    return total;
}

void add_thread(const std::string& task, char state, Activity& activity) {
    ++activity.threads;
    activity.runnable |= state == 'R';
    activity.waits_for_disk |= state == 'D';
    activity.stopped |= state == 'T' || state == 't';
    if (state != 'S' || activity.runnable) {
        return;
    }
    const std::string call = read_as_owner(task + "/syscall");
    if (call.empty()) {
        // Yama may refuse that file. This one cannot tell which pipe is meant.
        activity.reads_input |= read_as_owner(task + "/wchan").find("pipe_read") != std::string::npos;
        return;
    }
    const std::int64_t number = nth_number(call, 0);
    activity.runnable |= call.starts_with("running");
    if (is_input_read(call)) {
        activity.reads_input = true;
        activity.reader = task;
    }
    activity.sleeps |= number == SYS_nanosleep || number == SYS_clock_nanosleep;
}

}  // namespace

ProcStats::ProcStats(pid_t pid, bool forks) : pid_(pid), forks_(forks) {
    if (const int error = ::clock_getcpuclockid(pid, &clock_); error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot read a program's CPU clock");
    }
}

std::vector<pid_t> ProcStats::processes() const {
    std::vector<pid_t> found = {pid_};
    if (forks_ && !can_adopt_orphans()) {
        for (const std::string& process : paths_in("/proc")) {
            const auto pid = parse_integer(fs::path(process).filename().string());
            if (pid && pid != pid_ && Stat(process).group() == pid_) {
                found.push_back(static_cast<pid_t>(*pid));
            }
        }
        return found;
    }
    for (std::size_t next = 0; forks_ && next < found.size(); ++next) {
        for (const std::string& thread : threads_of(found[next])) {
            for (const std::string& child : split_words(read_proc(thread + "/children"))) {
                found.push_back(std::stoi(child));
            }
        }
    }
    return found;
}

Duration ProcStats::cpu() {
    if (!forks_) {
        return cpu_ = std::max(cpu_, read_clock(clock_));
    }
    // The kernel adds a child's time to its parent's only if the parent waits for it. Our own sum for
    // those that exited misses only what they used since we last looked. Neither can be too high.
    std::map<pid_t, Duration> seen;
    Duration living{};
    Duration reaped{};
    for (const pid_t pid : processes()) {
        if (clockid_t clock{}; ::clock_getcpuclockid(pid, &clock) == 0) {
            // In this order, a child that is reaped in between is not counted twice.
            reaped += Stat(fmt::format("/proc/{}", pid)).reaped_cpu();
            living += seen[pid] = read_clock(clock);
        }
    }
    for (const auto& [pid, used] : last_seen_) {
        if (clockid_t clock{}; seen.contains(pid) || ::clock_getcpuclockid(pid, &clock) == 0) {
            seen.emplace(pid, used);
        } else {
            exited_cpu_ += used;
        }
    }
    last_seen_ = std::move(seen);
    return cpu_ = std::max(cpu_, living + std::max(reaped, exited_cpu_));
}

Footprint ProcStats::footprint(Bytes memory_limit) const {
    Footprint footprint;
    Bytes peak = 0;
    const std::vector<pid_t> pids = processes();
    for (const pid_t pid : pids) {
        const std::string status = status_of(pid);
        if (const Bytes resident = labelled_number(status, "\nVmRSS:") * kibibyte; resident > 0) {
            footprint.memory += resident;
            footprint.threads += static_cast<int>(labelled_number(status, "\nThreads:"));
            ++footprint.processes;
            peak = std::max(peak, labelled_number(status, "\nVmHWM:") * kibibyte);
        }
    }
    if (footprint.processes > 1 && footprint.memory > memory_limit) {
        footprint.memory = 0;
        for (const pid_t pid : pids) {
            const std::string shares = read_as_owner(fmt::format("/proc/{}/smaps_rollup", pid));
            footprint.memory += kibibyte * (shares.empty() ? labelled_number(status_of(pid), "\nVmRSS:")
                                                           : labelled_number(shares, "\nPss:"));
        }
    }
    if (is_gvisor() && footprint.memory > 0) {
        footprint.memory = 0;
        for (const pid_t pid : pids) {
            const Bytes own = unfiled_memory(pid);
            footprint.memory = std::max(footprint.memory, own);
            footprint.most_memory += own;
        }
    }
    footprint.memory = std::max(footprint.memory, peak);
    return footprint;
}

Activity ProcStats::activity() const {
    Activity activity;
    for (const pid_t pid : processes()) {
        const std::string process = fmt::format("/proc/{}", pid);
        if (const Stat stat(process); stat.threads() <= 1) {
            add_thread(process, stat.state(), activity);
            continue;
        }
        for (const std::string& thread : threads_of(pid)) {
            add_thread(thread, Stat(thread).state(), activity);
        }
    }
    return activity;
}

bool ProcStats::is_waiting() {
    if (is_input_read(read_proc(readers_call_))) {
        return true;
    }
    const Activity now = activity();
    if (!now.reader.empty()) {
        readers_call_ = open_proc(now.reader + "/syscall");
    }
    return now.reads_input || !(now.runnable || now.waits_for_disk);
}

Duration ProcStats::core_wait() const {
    std::int64_t waited = 0;
    for (const pid_t pid : processes()) {
        for (const std::string& thread : threads_of(pid)) {
            waited += nth_number(read_proc(thread + "/schedstat"), 1);
        }
    }
    return from_nanoseconds(waited);
}

Bytes ProcStats::deleted_files() const {
    std::set<ino_t> counted;
    Bytes total = 0;
    for (const pid_t pid : processes()) {
        for (const std::string& descriptor : paths_in(fmt::format("/proc/{}/fd", pid))) {
            struct stat file{};
            if (::stat(descriptor.c_str(), &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0) {
                total += counted.insert(file.st_ino).second ? file.st_size : 0;
            }
        }
    }
    return total;
}

void ProcStats::kill_descendants() const {
    for (const pid_t pid : processes()) {
        if (pid != pid_) {
            ::kill(pid, SIGKILL);
        }
    }
}

bool is_gvisor() {
    // Only the answer is kept, since a process may be stopped while statics are being destroyed.
    static const bool is = [] {
        const std::string status = read_proc("/proc/self/status");
        return !status.empty() && status.find("\nVmHWM:") == status.npos;
    }();
    return is;
}

bool can_adopt_orphans() {
    static int setting = 0;
    static const bool can = ::prctl(PR_GET_CHILD_SUBREAPER, &setting) == 0;
    return can;
}

pid_t own_process_id(pid_t thread) {
    const std::string status = read_proc(fmt::format("/proc/{}/status", thread));
    const std::size_t line = status.find("\nNStgid:");
    return line == status.npos ? -1
                               : std::stoi(status.substr(status.rfind('\t', status.find('\n', line + 1))));
}

bool is_cut_off(pid_t pid, const std::string& scratch) {
    const std::string process = fmt::format("/proc/{}", pid);
    std::error_code refused;
    bool has_no_descriptor = fs::is_empty(process + "/fd", refused);
    if (refused) {
        as_owner_of(process, [&] { has_no_descriptor = fs::is_empty(process + "/fd", refused); });
    }
    const std::string maps = read_whole(process + "/maps");
    // Shared memory that has no file shows as "/dev/zero (deleted)".
    return has_no_descriptor && Stat(process).threads() == 1 && !maps.empty() &&
           !mentions(maps, "(deleted)| /dev/|" + scratch + "/");
}

Descriptor open_as_owner(const std::string& path, int flags) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC));
    if (!file) {
        as_owner_of(path, [&] { file = Descriptor(::open(path.c_str(), flags | O_CLOEXEC)); });
    }
    return file;
}

Duration own_busy_time() {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID) +
           from_nanoseconds(nth_number(read_proc("/proc/self/schedstat"), 1));
}

}  // namespace arbiter
