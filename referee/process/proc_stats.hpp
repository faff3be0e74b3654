#pragma once

#include <sys/types.h>

#include <ctime>
#include <map>
#include <vector>

#include "common/files.hpp"
#include "common/units.hpp"

namespace arbiter {

struct Footprint {
    Bytes most_memory = 0;  // where the kernel cannot say what processes share: if they share nothing
    Bytes memory = 0;
    int threads = 0;
    int processes = 0;
};

// What a program's threads are doing at one instant.
struct Activity {
    int threads = 0;
    bool runnable = false;  // one is running, or would be if it had a core
    bool waits_for_disk = false;
    bool stopped = false;
    bool reads_input = false;  // one is blocked reading descriptor 0
    std::string reader;        // that thread's folder in /proc, if known
    bool sleeps = false;       // one is in a timed sleep
};

// Measures a running child through /proc, and its descendants too where it may have some.
class ProcStats {
public:
    ProcStats(pid_t pid, bool forks);

    Duration cpu();
    // The peak of a single process, or what several hold now. Past `memory_limit`, pages that processes
    // share are counted once.
    Footprint footprint(Bytes memory_limit) const;
    Activity activity() const;
    // Whether it waits for input, or does nothing at all. Cheap while the same thread does the reading.
    bool is_waiting();
    // The time that its threads have spent waiting for a core.
    Duration core_wait() const;
    // The size of the deleted files that it still holds open.
    Bytes deleted_files() const;

    void kill_descendants() const;

private:
    std::vector<pid_t> processes() const;

    pid_t pid_;
    bool forks_;
    clockid_t clock_{};
    Duration cpu_{};
    std::map<pid_t, Duration> last_seen_;
    Duration exited_cpu_{};
    Descriptor readers_call_;
};

// It is told by /proc having no peak of memory. It counts all of a mapped file as resident, such as Java's
// 125 MiB of classes.
bool is_gvisor();

// Whether a process can be a subreaper. Where it cannot, as under gVisor, its tree is found by its group.
bool can_adopt_orphans();

// The id that a thread's process has in its own PID namespace, or -1.
pid_t own_process_id(pid_t thread);

// Whether a process that does not run has no way to hear from its children: one thread, no descriptor, and
// no memory that is shared or that shows a file below `scratch`. False where that cannot be seen.
bool is_cut_off(pid_t pid, const std::string& scratch);

// Opens a child's file in /proc. Empty where that is refused.
Descriptor open_as_owner(const std::string& path, int flags);

// The time that this process has spent running or waiting for a core.
Duration own_busy_time();

}  // namespace arbiter
