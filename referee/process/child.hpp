#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "common/files.hpp"
#include "common/units.hpp"
#include "referee/protocol/reason.hpp"

namespace arbiter {

struct Pipe {
    Descriptor read;
    Descriptor write;
};

// Both ends close on exec, so that no child inherits another's.
Pipe make_pipe();

struct Launch {
    std::vector<std::string> command;      // the first word is a path; PATH is not searched
    std::vector<std::string> environment;  // "NAME=value", and nothing is inherited
    std::vector<int> descriptors;          // become 0, 1, 2, ...; -1 is /dev/null; all others are closed
    // Runs in the child, which still shares our memory: system calls only. Returns the name of the step
    // that failed, with errno set, or null.
    std::function<const char*()> before_exec;
};

// The command's own file could not be executed.
class ExecError : public std::system_error {
public:
    using std::system_error::system_error;
};

struct Exit {
    int status = 0;
    int signal = 0;  // 0 if it exited by itself
    Duration cpu{};
    Bytes peak_memory = 0;  // 0 where the kernel's figure cannot be told from our own

    bool clean() const { return status == 0 && signal == 0; }
    Reason reason() const;
    std::string describe() const;  // "exited with status 3", "was killed by SIGSEGV (segmentation fault)"
};

// A process that leads a group of its own, with default signal handling. The whole group ends with this
// object, and the process is killed when the thread that started it dies.
class Child {
public:
    explicit Child(const Launch& launch);
    // Takes over a child that was made for us, and that already leads a group.
    explicit Child(pid_t pid);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    pid_t pid() const { return pid_; }
    // Readable once the process has ended. It is -1 where the kernel has none to give, as under gVisor.
    int exit_descriptor() const { return pidfd_.get(); }
    bool has_ended() const;
    bool ends_within(Duration patience) const;
    // Waits for the process to end by itself, and then stops the group.
    const Exit& wait();

    // Kills what is left of the group and reaps it. May be called again for the same answer.
    const Exit& stop();

private:
    pid_t pid_ = -1;
    Descriptor pidfd_;
    std::optional<Exit> exit_;
};

// This process's environment, in the form that Launch takes.
std::vector<std::string> own_environment();

// Looks a command's first word up as a shell would.
std::optional<fs::path> find_program(const std::string& name);

struct Reply {
    bool succeeded = false;
    std::string text;  // stdout and stderr
};

// Runs one of the machine's own programs, unconfined. Throws InputError if it is silent for a minute.
Reply run_tool(const std::vector<std::string>& command,
               const std::vector<std::string>& environment = own_environment());

}  // namespace arbiter
