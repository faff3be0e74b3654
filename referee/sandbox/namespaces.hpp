#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "common/files.hpp"
#include "common/units.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {

// Returns in a child that is process 1 of new user, PID, mount, network, IPC and host-name namespaces.
// The caller's own process waits for it and exits as it does. If either dies, everything inside dies.
void enter_namespaces();

// For process 1 of new mount and PID namespaces: replaces the root with one that holds only the system's
// paths, `readable` and the program, all read-only, a /proc of its own and a scratch folder in memory.
void change_root(const fs::path& program, const Runtime& runtime, Bytes scratch_size);

// A root folder and a PID namespace for one program, made once and used for each of its starts. A sleeping
// init process holds them, so that the program is never process 1. Needs enter_namespaces().
class PrivateRoot {
public:
    static constexpr const char* program_path = "/program";
    static constexpr const char* scratch_path = "/scratch";

    PrivateRoot(const fs::path& program, const Runtime& runtime, Bytes scratch_size);
    PrivateRoot(const PrivateRoot&) = delete;
    PrivateRoot& operator=(const PrivateRoot&) = delete;
    ~PrivateRoot();

    // The path from outside to a path inside.
    fs::path outside_path(const std::string& inside) const;

    // Our next child starts in this PID namespace.
    void use_for_next_child() const;
    // For that child, about to exec.
    bool enter() const;

private:
    void stop_init() const;

    pid_t init_ = -1;
    Descriptor pids_;
    Descriptor mounts_;
};

}  // namespace arbiter
