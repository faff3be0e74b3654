#include "referee/supervisor/machine_faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"

namespace arbiter {
namespace {

bool mentions(std::string_view text, std::string_view phrases) {
    return std::ranges::any_of(split(phrases, '|'),
                               [&](const std::string& phrase) { return text.find(phrase) != text.npos; });
}

}  // namespace

void check_machine_limits(const Box& box, const Exit& exit, Bytes peak_memory, std::string_view errors) {
    const std::string words = lower_case(std::string(errors) + exit.describe());
    // A program that is refused memory may say so, or use the null pointer.
    constexpr std::string_view no_memory =
        "memory|alloc|heap|mmap|to map|reserve|thread|segmentation|error 203";
    const auto stack = box.inherited_limit(RLIMIT_STACK);
    const bool may_overflow = stack && (peak_memory == 0 || static_cast<rlim_t>(peak_memory) > *stack / 2);
    using Sign = std::tuple<int, char, std::string_view>;
    for (const auto& [resource, flag, signs] :
         {Sign{RLIMIT_AS, 'v', no_memory}, Sign{RLIMIT_DATA, 'd', no_memory},
          Sign{may_overflow ? RLIMIT_STACK : -1, 's', "segmentation"},
          Sign{RLIMIT_FSIZE, 'f', "file size limit|file too large"},
          Sign{RLIMIT_NOFILE, 'n', "too many open files"},
          Sign{RLIMIT_NPROC, 'u', "temporarily unavailable|new thread|native thread|cannot fork"}}) {
        if (box.inherited_limit(resource) && mentions(words, signs)) {
            throw MachineFault(
                fmt::format("the program {}, and this machine's `ulimit -H{}` may be why; raise it",
                            exit.describe(), flag));
        }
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
