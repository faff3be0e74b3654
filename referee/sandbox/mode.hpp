#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

enum class SandboxMode {
    namespaces,  // with Landlock too, where the kernel has it
    landlock,
    user,  // for root where neither is offered: an unprivileged user and seccomp; files are not hidden
    none,
};

std::string_view name_of(SandboxMode mode);
SandboxMode parse_sandbox_mode(std::string_view name);  // throws InputError

struct SandboxStatus {
    SandboxMode mode = SandboxMode::none;
    std::vector<std::string> layers;  // what protects a run in this mode, in words
    std::string problem;              // why the mode does not work here; empty if it does
    std::string remedy;
};

// Really starts a program in this mode, from a child process.
SandboxStatus try_sandbox(SandboxMode mode);

// Says which is the strongest mode that works here.
std::string sandbox_advice();

// `request` is a mode's name, or "auto": namespaces, else landlock, and never less.
// Throws InputError, with the remedy, if that does not work here.
SandboxStatus choose_sandbox(std::string_view request);

// The system's files and folders that every sandboxed program may read.
const std::vector<std::string>& system_paths();

}  // namespace arbiter
