#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "common/files.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/process/ticker.hpp"
#include "referee/protocol/wire.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {
namespace {

// A round trip between two cores takes several times as long as on one.
void stay_on(int core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    ::sched_setaffinity(0, sizeof cores, &cores);
}

// Should the machine run out of memory, our programs go before the instructor's own.
void volunteer_for_oom_killer() {
    if (const Descriptor file(::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC)); file) {
        std::ignore = ::write(file.get(), "500", 3);
    }
}

}  // namespace

void serve(SandboxMode sandbox, std::optional<int> core) {
    if (core) {
        stay_on(*core);
    }
    volunteer_for_oom_killer();
    ::umask(022);
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    enter_sandbox(sandbox);
    Ticker::catch_termination();
    std::string buffer;
    for (std::string bytes; !(bytes = read_some(STDIN_FILENO)).empty();) {
        buffer += bytes;
        while (const auto message = take_frame(buffer)) {
            write_all(STDOUT_FILENO, frame(encode(run_job(decode_job(*message), sandbox))), "a result");
        }
    }
}

}  // namespace arbiter
