#pragma once

// Theory of operation. A referee calls enter_sandbox() once. For each program it then makes a Box, which
// does all that is slow (mounts, Landlock rules, the seccomp filter) beforehand. A start is one vfork, in
// which the child joins the box, takes its limits, gives up its privileges, and execs.

#include <sys/resource.h>

#include <memory>

#include "referee/process/child.hpp"
#include "referee/protocol/job.hpp"
#include "referee/sandbox/folders.hpp"
#include "referee/sandbox/landlock.hpp"
#include "referee/sandbox/listener.hpp"
#include "referee/sandbox/mode.hpp"
#include "referee/sandbox/namespaces.hpp"
#include "referee/sandbox/seccomp.hpp"

namespace arbiter {

// May return in another process; see enter_namespaces().
void enter_sandbox(SandboxMode mode);

// Where one program runs, one process at a time.
class Box {
public:
    Box(SandboxMode mode, Program program, const Limits& limits);

    SandboxMode mode() const { return mode_; }
    const Program& program() const { return program_; }
    const Limits& limits() const { return limits_; }
    bool confined() const { return mode_ != SandboxMode::none; }
    // Whether the program could have more than one process.
    bool forks() const { return !confined() || limits_.processes > 1; }
    // Whether the kernel itself bounds the scratch folder, deleted files included.
    bool bounds_scratch() const { return root_.has_value(); }

    // Its path outside the box.
    const fs::path& scratch() const { return scratch_; }
    // Leaves only the program's data files in it.
    void reset_scratch();
    void copy_to_scratch(const fs::path& from, const fs::path& relative = {});

    // A `listener` is filled in where the kernel allows it, and must then be answered.
    std::unique_ptr<Child> start(const std::vector<std::string>& command, std::vector<int> descriptors,
                                 CallListener* listener = nullptr);

    // A command that the user typed runs in their folder, with their environment.
    bool is_users_own() const { return !confined() && program_.folder.empty() && !program_.command.empty(); }
    // The limit, if we could not grant the one that the config asks for because our own is lower.
    std::optional<rlim_t> inherited_limit(int resource) const;

private:
    struct ResourceLimit {
        int resource;
        rlimit value;
        bool is_inherited;
    };

    void make_private_root();
    void make_shared_folders();
    void prepare_limits();
    void prepare_environment();
    std::string expand(const std::string& word) const;
    const char* confine(SyscallFilter* filter);

    SandboxMode mode_;
    Program program_;
    Limits limits_;
    bool as_nobody_;
    std::optional<PrivateRoot> root_;
    std::optional<TemporaryFolder> temporary_;
    fs::path scratch_;
    std::string scratch_inside_;
    std::string program_inside_;
    std::vector<std::string> environment_;
    std::optional<LandlockRules> landlock_;
    SyscallFilter::Kind filter_kind_ = SyscallFilter::Kind::unconfined;
    Pipe sockets_;  // for the listener's descriptor
    std::optional<int> kept_capability_;
    std::vector<ResourceLimit> resource_limits_;
    Pipe kill_pipe_;
};

// Goes back to the pool when it is destroyed.
using PooledBox = std::unique_ptr<Box, void (*)(Box*)>;

// Making and removing a box takes milliseconds, so the last few are kept for later jobs with the same
// program and limits.
PooledBox take_box(SandboxMode mode, const Program& program, const Limits& limits);

}  // namespace arbiter
