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

// The point at which a process is asked to offer itself as a warm parent.
enum class Offer { never, at_start, after_setup };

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
    const std::string& scratch_inside() const { return scratch_inside_; }
    // Leaves only the program's data files in it.
    void reset_scratch();
    void copy_to_scratch(const fs::path& from, const fs::path& relative = {});

    // A `listener` is filled in where the kernel allows it, and must then be answered.
    std::unique_ptr<Child> start(const std::vector<std::string>& command, std::vector<int> descriptors,
                                 CallListener* listener = nullptr, Offer offer = Offer::never);

    // These serve a warm parent's copies, which `start` does not make.
    bool allows_copies() const;
    void hand_over(const std::vector<int>& descriptors) const;
    // The group is killed if we die, in place of the one that was tied before.
    bool tie(pid_t group) const;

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
    std::vector<std::string> environment_with(std::map<std::string, std::string> settings) const;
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

}  // namespace arbiter
