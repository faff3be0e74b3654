#include "harness/executor/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <array>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

std::string read_if_possible(const fs::path& path) {
    try {
        return read_file(path);
    } catch (const std::system_error&) {
        return "";
    }
}

std::optional<int> own_quota(const fs::path& group) {
    std::string text = read_if_possible(group / "cpu.max");
    if (text.empty()) {
        text = read_if_possible(group / "cpu.cfs_quota_us") + " " +
               read_if_possible(group / "cpu.cfs_period_us");
    }
    const std::vector<std::string> words = split_words(text);
    if (words.size() != 2) {
        return std::nullopt;
    }
    const std::int64_t quota = parse_integer(words[0]).value_or(0);
    const std::int64_t period = parse_integer(words[1]).value_or(0);
    if (quota <= 0 || period <= 0) {
        return std::nullopt;
    }
    return static_cast<int>(std::clamp<std::int64_t>(quota / period, 1, 1'000'000));
}

}  // namespace

std::vector<int> usable_cores() {
    std::array<cpu_set_t, 8> allowed{};  // one set holds only 1,024 cores
    if (::sched_getaffinity(0, sizeof allowed, allowed.data()) != 0) {
        throw_errno("cannot list the usable cores");
    }
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE * std::ssize(allowed); ++core) {
        if (CPU_ISSET_S(core, sizeof allowed, allowed.data())) {
            cores.push_back(core);
        }
    }
    std::ranges::rotate(cores, std::ranges::find(cores, ::sched_getcpu()));
    return cores;
}

std::optional<int> cpu_quota(std::string_view membership, const fs::path& root) {
    std::optional<int> tightest;
    for (const std::string& line : split(membership, '\n')) {
        // "0::/path" in version 2, "3:cpu,cpuacct:/path" in version 1.
        const std::vector<std::string> fields = split(line, ':');
        if (fields.size() != 3 ||
            (!fields[1].empty() && std::ranges::count(split(fields[1], ','), "cpu") == 0)) {
            continue;
        }
        for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
            if (const auto quota = own_quota(root / fields[1] / group)) {
                tightest = std::min(*quota, tightest.value_or(*quota));
            }
            if (group.empty()) {
                break;
            }
        }
    }
    return tightest;
}

int default_jobs() {
    const int cores = static_cast<int>(usable_cores().size());
    return std::min(cores,
                    cpu_quota(read_if_possible("/proc/self/cgroup"), "/sys/fs/cgroup").value_or(cores));
}

}  // namespace arbiter
