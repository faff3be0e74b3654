#include "harness/console/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace arbiter {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<bool> interrupted = false;

void on_interrupt(int /*signal*/) {
    if (interrupted.exchange(true) || deferrals == 0) {
        ::_exit(interrupted_status);
    }
}

}  // namespace

void handle_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, on_interrupt) == SIG_IGN && number == SIGHUP) {
            std::signal(number, SIG_IGN);  // nohup
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // If we inherited SIG_IGN, the kernel would reap our children before we could wait for them.
    std::signal(SIGCHLD, SIG_DFL);
}

DeferInterrupt::DeferInterrupt() {
    ++deferrals;
}

DeferInterrupt::~DeferInterrupt() {
    --deferrals;
}

void interrupt() {
    interrupted = true;
}

void throw_if_interrupted() {
    if (interrupted) {
        throw Interrupted();
    }
}

}  // namespace arbiter
