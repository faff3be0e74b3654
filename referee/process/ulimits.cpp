#include "referee/process/ulimits.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include "common/text.hpp"

namespace arbiter {

std::optional<std::string> ulimit_remedy(std::string_view error) {
    const std::string words = lower_case(error);
    // A program that is refused memory may say so, or use the null pointer.
    constexpr std::string_view no_memory =
        "memory|alloc|heap|mmap|to map|reserve|thread|segmentation|error 203";
    using Sign = std::tuple<int, char, std::string_view>;
    for (const auto& [resource, flag, signs] :
         {Sign{RLIMIT_AS, 'v', no_memory}, Sign{RLIMIT_DATA, 'd', no_memory},
          Sign{RLIMIT_STACK, 's', "segmentation"}, Sign{RLIMIT_FSIZE, 'f', "file size limit|file too large"},
          Sign{RLIMIT_NOFILE, 'n', "too many open files|error 24|uv_loop_init"},
          Sign{RLIMIT_NPROC, 'u', "temporarily unavailable|new thread|native thread|cannot fork"}}) {
        if (rlimit own{};
            ::getrlimit(resource, &own) == 0 && own.rlim_cur != RLIM_INFINITY && mentions(words, signs)) {
            return fmt::format("raise `ulimit -{}`", flag);
        }
    }
    return std::nullopt;
}

}  // namespace arbiter
