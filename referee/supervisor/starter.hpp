#pragma once

#include <functional>

#include "referee/supervisor/process.hpp"

namespace arbiter {

// A program's box, and the quickest way to a fresh process in it. See docs/reference/processes.md.
class Starter {
public:
    // `limits` are the task's.
    Starter(SandboxMode mode, const Program& program, const Limits& limits);

    bool serves(SandboxMode mode, const Program& program, const Limits& limits) const;

    Box& box() { return box_; }
    // The last process must be gone. `add_files` puts into the scratch folder what belongs to this game.
    std::unique_ptr<Process> start(const ProcessOptions& options, const std::function<void()>& add_files);
    // Takes what a game used. Near a limit, the little that a copy costs or saves could decide a verdict.
    void note(const Usage& usage);

private:
    std::unique_ptr<Process> try_start(ProcessOptions options, const std::function<void()>& add_files);

    Limits granted_;
    ino_t folder_;  // a server may remove a program and build it again, and the box would show the old one
    Box box_;
    Offer offer_;
    std::unique_ptr<WarmParent> parent_;
};

// Goes back to the pool when it is destroyed.
using PooledStarter = std::unique_ptr<Starter, void (*)(Starter*)>;

// Making a box or a warm parent takes milliseconds, so the last few are kept for later jobs with the same
// program and limits.
PooledStarter take_starter(SandboxMode mode, const Program& program, const Limits& limits);

}  // namespace arbiter
