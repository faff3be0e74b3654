#include "referee/supervisor/machine_faults.hpp"

#include <fmt/core.h>

#include <fstream>

namespace arbiter {
namespace {

std::optional<std::int64_t> figure_in(const char* path, std::string_view name) {
    std::ifstream file(path);
    std::int64_t figure = 0;
    for (std::string word; file >> word;) {
        if (word == name && file >> figure) {
            return figure;
        }
    }
    return std::nullopt;
}

std::int64_t kills_for_memory() {
    return figure_in("/proc/vmstat", "oom_kill").value_or(0);
}

}  // namespace

void check_machine_limits(const Box& box, const Exit& exit, Bytes peak_memory) {
    const Limits& limits = box.limits();
    // Runtimes reserve far more addresses than they use, and the kernel counts all of a user's tasks.
    const Bytes addresses = 4 * gibibyte + 2 * limits.memory;
    const bool may_be_stack = exit.signal == SIGSEGV;
    using Need = std::tuple<int, char, std::int64_t>;
    for (const auto& [resource, flag, enough] :
         {Need{RLIMIT_AS, 'v', addresses}, Need{RLIMIT_DATA, 'd', addresses},
          Need{RLIMIT_STACK, 's',
               !may_be_stack     ? 0
               : peak_memory > 0 ? 2 * peak_memory
                                 : limits.memory},
          Need{RLIMIT_FSIZE, 'f', limits.scratch}, Need{RLIMIT_NOFILE, 'n', 256},
          Need{RLIMIT_NPROC, 'u', 512 + limits.threads + limits.processes},
          Need{RLIMIT_CPU, 't',
               box.forks() ? 2 * limits.time.value_or(Duration()) / std::chrono::seconds(1) : 0}}) {
        if (const auto limit = box.inherited_limit(resource); limit && *limit < static_cast<rlim_t>(enough)) {
            throw MachineFault(
                fmt::format("the program {}, and this machine's `ulimit -H{}` may be why; raise it",
                            exit.describe(), flag));
        }
    }
    if (!box.bounds_scratch() && static_cast<Bytes>(fs::space(box.scratch()).available) < limits.scratch) {
        throw MachineFault("the disk that holds " + box.scratch().string() + " is full");
    }
}

MemoryWatch::MemoryWatch(Bytes needed) : needed_(needed), kills_(kills_for_memory()) {}

void MemoryWatch::check() const {
    const std::optional<std::int64_t> free = figure_in("/proc/meminfo", "MemAvailable:");
    if (kills_for_memory() > kills_ || (free && *free * kibibyte < needed_)) {
        throw MachineFault(
            "the compiler was killed while the machine was short of memory; give fewer --jobs");
    }
}

}  // namespace arbiter
