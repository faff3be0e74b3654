#include "referee/sandbox/box.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/process/proc_stats.hpp"
#include "referee/sandbox/identity.hpp"

namespace arbiter {
namespace {

// The kernel's limits are this much above ours, so that we can see a program pass ours and say so.
constexpr Bytes scratch_slack = 4 * mebibyte;
constexpr Bytes stack_slack = 16 * mebibyte;
constexpr int task_slack = 2048;

constexpr int most_open_files = 512;
constexpr Bytes most_copied_data = mebibyte;

// When the last holder of this pipe dies, the kernel sends SIGKILL to the group that owns it. Unlike the
// parent-death signal, that reaches a program's children too.
Pipe make_kill_pipe() {
    Pipe kill_pipe = make_pipe();
    for (const Descriptor* end : {&kill_pipe.read, &kill_pipe.write}) {
        if (::fcntl(end->get(), F_SETSIG, SIGKILL) != 0 || ::fcntl(end->get(), F_SETFL, O_ASYNC) != 0) {
            throw_errno("cannot tie a program's life to the referee's");
        }
    }
    return kill_pipe;
}

Pipe make_sockets() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_errno("cannot make a pair of sockets");
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// A kernel with Landlock is new enough, but a container that has a listener of its own allows no second one.
bool can_listen() {
    static const bool works = landlock_version() > 0 && [] {
        auto& filter = SyscallFilter::of(SyscallFilter::Kind::unconfined, SyscallFilter::Reported::signals);
        const pid_t pid = ::fork();
        if (pid == 0) {
            ::_exit(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && filter.enforce() > 0 ? 0 : 1);
        }
        int status = 1;
        return pid > 0 && TEMP_FAILURE_RETRY(::waitpid(pid, &status, 0)) == pid && status == 0;
    }();
    return works;
}

}  // namespace

void enter_sandbox(SandboxMode mode) {
    if (mode == SandboxMode::user && !drops_to_nobody()) {
        throw std::runtime_error("only root can hand programs to another user");
    }
    can_listen();  // before a box decides where our children go
    if (mode == SandboxMode::namespaces) {
        enter_namespaces();
    }
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Box::Box(SandboxMode mode, Program program, const Limits& limits)
    : mode_(mode),
      program_(std::move(program)),
      limits_(limits),
      as_nobody_(confined() && drops_to_nobody()),
      sockets_(make_sockets()) {
    if (mode_ == SandboxMode::namespaces) {
        make_private_root();
    } else {
        make_shared_folders();
    }
    if (landlock_) {
        landlock_->allow_writing(scratch_);
        landlock_->allow_writing("/dev/null");
    }
    if (confined()) {
        using Kind = SyscallFilter::Kind;
        const bool isolated = root_ || (landlock_ && landlock_scopes_signals());
        filter_kind_ = !forks() ? Kind::one_process : isolated ? Kind::isolated_processes : Kind::processes;
    }
    prepare_limits();
    scratch_inside_ = is_users_own() ? "." : scratch_inside_;
    environment_ = is_users_own() ? own_environment() : environment_with({});
}

void Box::make_private_root() {
    root_.emplace(program_.folder, program_.runtime, limits_.scratch + scratch_slack);
    program_inside_ = PrivateRoot::program_path;
    scratch_inside_ = PrivateRoot::scratch_path;
    scratch_ = root_->outside_path(scratch_inside_);
    if (landlock_version() > 0) {
        landlock_.emplace().allow_reading(root_->outside_path("/"));
    }
}

void Box::make_shared_folders() {
    kill_pipe_ = make_kill_pipe();
    scratch_ = temporary_.emplace().path() / "scratch";
    scratch_inside_ = scratch_;
    program_inside_ = program_.folder;
    fs::create_directory(scratch_);
    fs::permissions(scratch_, fs::perms::owner_all);
    if (as_nobody_) {
        if (::chmod(temporary_->path().c_str(), 0711) != 0 ||
            ::chown(scratch_.c_str(), nobody, nobody) != 0) {
            throw_errno("cannot hand over " + scratch_inside_);
        }
        if (!program_.folder.empty() && !open_to_all(program_.folder)) {
            program_inside_ = temporary_->path() / "program";
            copy_plain(fs::canonical(program_.folder), program_inside_);
        }
    }
    if (mode_ != SandboxMode::landlock) {
        return;
    }
    landlock_.emplace().allow_reading(program_inside_);
    for (const auto* paths : {&system_paths(), &std::as_const(program_.runtime.readable)}) {
        for (const std::string& path : *paths) {
            landlock_->allow_reading(path, program_.runtime.hidden);
        }
    }
    // A toolchain in root's home lies behind a closed folder. Landlock still decides what may be opened.
    if (as_nobody_ && !std::ranges::all_of(program_.runtime.readable, open_to_all)) {
        kept_capability_ = search_capability();
    }
}

void Box::prepare_limits() {
    const auto add = [this](int resource, rlim_t wanted) {
        rlimit ours{};
        ::getrlimit(resource, &ours);
        const rlim_t value = std::min(wanted, ours.rlim_max);
        // Programs that recurse deeply raise this one as they start. Their memory is bounded all the same.
        const rlim_t most = resource == RLIMIT_STACK ? ours.rlim_max : value;
        resource_limits_.push_back({resource, {value, most}, value < wanted});
    };
    // Our own soft limits are not the program's business.
    for (const int resource : {RLIMIT_CPU, RLIMIT_AS, RLIMIT_DATA}) {
        add(resource, RLIM_INFINITY);
    }
    add(RLIMIT_CORE, 0);
    add(RLIMIT_STACK, limits_.memory + stack_slack);
    if (confined()) {
        // The kernel counts every task of the user, so those that exist already are added.
        struct sysinfo machine{};
        ::sysinfo(&machine);
        add(RLIMIT_NPROC, machine.procs + limits_.threads + limits_.processes + task_slack);
        add(RLIMIT_FSIZE, limits_.scratch + scratch_slack);
        add(RLIMIT_NOFILE, most_open_files);
    }
}

std::optional<rlim_t> Box::inherited_limit(int resource) const {
    const auto limit = std::ranges::find(resource_limits_, resource, &ResourceLimit::resource);
    return limit != resource_limits_.end() && limit->is_inherited ? std::optional(limit->value.rlim_max)
                                                                  : std::nullopt;
}

std::vector<std::string> Box::environment_with(std::map<std::string, std::string> settings) const {
    settings.insert(program_.runtime.environment.begin(), program_.runtime.environment.end());
    settings.insert({{"PATH", "/usr/local/bin:/usr/bin:/bin"},
                     {"HOME", scratch_inside_},
                     {"TMPDIR", scratch_inside_},
                     {"USER", user_name},
                     {"LOGNAME", user_name},
                     {"LANG", "C.UTF-8"}});
    return mapped(settings,
                  [this](const auto& setting) { return setting.first + "=" + expand(setting.second); });
}

std::string Box::expand(const std::string& word) const {
    const std::string memory = std::to_string(std::max<Bytes>(1, limits_.memory / mebibyte));
    return replace_all(replace_all(replace_all(word, "{memory_mib}", memory), "{scratch}", scratch_inside_),
                       "{program}", program_inside_);
}

void Box::copy_to_scratch(const fs::path& from, const fs::path& relative) {
    copy_plain(from, scratch_ / relative, as_nobody_);
}

void Box::reset_scratch() {
    empty_folder(scratch_);
    // Small files are copied, so that a program may overwrite a log or cache that it was handed in with.
    Bytes copied = 0;
    for (const fs::path file : program_.data_files) {
        const fs::path source = program_.folder / file;
        std::error_code missing;
        const auto size = static_cast<Bytes>(fs::file_size(source, missing));
        if (missing) {
            continue;
        }
        fs::path folder = scratch_;
        for (const fs::path& part : file.parent_path()) {
            folder /= part;
            if (fs::create_directory(folder)) {
                fs::permissions(folder, fs::perms::all);
            }
        }
        if (copied + size + 4 * kibibyte <= most_copied_data) {
            copied += size + 4 * kibibyte;
            copy_to_scratch(source, file);
        } else {
            fs::create_symlink(program_inside_ / file, scratch_ / file);
        }
    }
}

std::unique_ptr<Child> Box::start(const std::vector<std::string>& command, std::vector<int> descriptors,
                                  CallListener* listener, Offer offer) {
    using Reported = SyscallFilter::Reported;
    // Compilers, whose boxes have no command, keep to TMPDIR by themselves.
    const bool needs_tmp = mode_ == SandboxMode::landlock && !program_.command.empty();
    const Reported reported = listener == nullptr || is_users_own() || !can_listen() ? Reported::nothing
                              : needs_tmp ? Reported::signals_and_paths
                                          : Reported::signals;
    const auto kind = offer == Offer::never ? filter_kind_ : SyscallFilter::Kind::copied_process;
    SyscallFilter* filter =
        confined() || reported != Reported::nothing ? &SyscallFilter::of(kind, reported) : nullptr;
    Launch launch{.environment = environment_,
                  .descriptors = std::move(descriptors),
                  .before_exec = [this, filter] { return confine(filter); }};
    for (const std::string& word : command) {
        launch.command.push_back(is_users_own() ? word : expand(word));
    }
    if (offer != Offer::never) {
        auto settings = program_.warm.value();
        settings["ARBITER_OFFER"] =
            fmt::format("{} {}", SYS_clone, offer == Offer::at_start ? "start" : "setup");
        launch.environment = environment_with(std::move(settings));
    }
    hand_over(launch.descriptors);
    if (root_) {
        root_->use_for_next_child();
    }
    receive_descriptor(sockets_.read.get());  // one may be left from an exec that failed
    auto child = std::make_unique<Child>(launch);
    if (reported != Reported::nothing) {
        std::vector<std::string> kept = program_.runtime.readable;
        kept.insert(kept.end(), system_paths().begin(), system_paths().end());
        kept.insert(kept.end(), {program_inside_, scratch_inside_});
        std::erase(kept, "");
        *listener = {receive_descriptor(sockets_.read.get()),
                     FileCalls({scratch_, scratch_inside_, std::move(kept), limits_.scratch + scratch_slack}),
                     offer != Offer::never};
    }
    return child;
}

bool Box::allows_copies() const {
    return program_.warm && !forks() && landlock_ && can_listen();
}

// Opening /dev/stdin reopens the pipe, which checks its permissions.
void Box::hand_over(const std::vector<int>& descriptors) const {
    for (const int descriptor : as_nobody_ ? descriptors : std::vector<int>()) {
        ::fchmod(descriptor, 0666);
    }
}

bool Box::tie(pid_t group) const {
    return root_ || (::fcntl(kill_pipe_.read.get(), F_SETOWN, -group) == 0 &&
                     ::fcntl(kill_pipe_.write.get(), F_SETOWN, -group) == 0);
}

const char* Box::confine(SyscallFilter* filter) {
    if (root_ && !root_->enter()) {
        return "enter its mount namespace";
    }
    if (!tie(::getpid())) {
        return "tie its life to the referee's";
    }
    if (::chdir(scratch_inside_.c_str()) != 0) {
        return "enter its scratch folder";
    }
    for (const auto& [resource, value, is_inherited] : resource_limits_) {
        if (::setrlimit(resource, &value) != 0) {
            return "set its resource limits";
        }
    }
    // Orphans then stay in its tree, where their CPU and memory are counted.
    if (forks() && ::prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 && can_adopt_orphans()) {
        return "keep its children together";
    }
    if (confined() && !give_up_privileges(as_nobody_, kept_capability_)) {
        return "give up privileges";
    }
    if (landlock_ && !landlock_->enforce()) {
        return "apply Landlock";
    }
    if (filter == nullptr) {
        return nullptr;
    }
    const int notices = ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 ? filter->enforce() : -1;
    const bool is_applied = notices == 0 || (notices > 0 && send_descriptor(sockets_.write.get(), notices));
    return is_applied ? nullptr : "apply the seccomp filter";
}

}  // namespace arbiter
