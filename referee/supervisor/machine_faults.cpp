#include "referee/supervisor/machine_faults.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "referee/process/ulimits.hpp"

namespace arbiter {

void check_machine_limits(const Box& box, const Exit& exit, Bytes peak_memory, std::string_view errors) {
    const std::string words = lower_case(std::string(errors) + exit.describe());
    const auto flag = ulimit_behind(words, [&](int resource) {
        const auto limit = box.inherited_limit(resource);
        return limit && (resource != RLIMIT_STACK || peak_memory == 0 ||
                         static_cast<rlim_t>(peak_memory) > *limit / 2);
    });
    if (flag) {
        throw MachineFault(fmt::format(
            "the program {}, and this machine's `ulimit -H{}` may be why; raise it", exit.describe(), *flag));
    }
    if (const std::string& folder = box.program().folder; !folder.empty() && !fs::exists(folder)) {
        throw MachineFault(folder + " was removed while the program ran");
    }
    if (!box.bounds_scratch()) {
        const auto room = static_cast<Bytes>(fs::space(box.scratch()).available);
        if (room < mebibyte || (room < box.limits().scratch && mentions(words, "no space left"))) {
            throw MachineFault("the disk that holds " + box.scratch().string() + " is full");
        }
    }
}

void check_compilers_children(const Exit& exit, std::string_view log) {
    // A shell that wraps the compiler reports a signal as 128 and its number.
    if (exit.status == 128 + SIGKILL || exit.status == 128 + SIGTERM) {
        throw MachineFault("the compiler was killed by the machine: it " + exit.describe());
    }
    for (const std::string& line : split(log, '\n')) {
        // "gcc: fatal error: Killed signal terminated program cc1". An error in a source has a line number
        // after the first colon, and quoted source is indented.
        const std::size_t colon = line.find(':');
        const bool is_drivers = colon != std::string::npos && line.find(' ') == colon + 1;
        if (is_drivers && mentions(line, "Killed|Terminated|Hangup|CPU time limit exceeded|quota exceeded") &&
            mentions(line, " error: ")) {
            throw MachineFault("the compiler was stopped by the machine: " + line);
        }
    }
}

}  // namespace arbiter
