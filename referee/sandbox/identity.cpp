#include "referee/sandbox/identity.hpp"

#include <fmt/core.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/text.hpp"

namespace arbiter {
namespace {

using CapabilitySets = std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3>;

bool maps_nobody(const fs::path& map) {
    if (!fs::exists(map)) {
        return true;
    }
    for (const std::string& line : split(read_file(map), '\n')) {
        const auto words = split_words(line);
        if (words.size() == 3 && std::stoll(words[0]) <= nobody &&
            nobody < std::stoll(words[0]) + std::stoll(words[2])) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool drops_to_nobody() {
    static const bool drops =
        ::geteuid() == 0 && maps_nobody("/proc/self/uid_map") && maps_nobody("/proc/self/gid_map");
    return drops;
}

std::map<std::string, std::string> account_files(const std::string& home) {
    const uid_t user = drops_to_nobody() ? nobody : ::geteuid();
    const gid_t group = drops_to_nobody() ? nobody : ::getegid();
    return {{"/etc/passwd", fmt::format("{}:x:{}:{}::{}:/bin/sh\nroot:x:0:0::/root:/bin/sh\n", user_name,
                                        user, group, home)},
            {"/etc/group", fmt::format("{}:x:{}:\nroot:x:0:\n", user_name, group)}};
}

bool open_to_all(const fs::path& path) {
    std::error_code error;
    fs::perms needed = fs::perms::others_read;
    for (fs::path step = fs::weakly_canonical(path, error); step.has_relative_path();
         step = step.parent_path()) {
        if ((fs::status(step, error).permissions() & needed) != needed) {
            return false;
        }
        needed = fs::perms::others_exec;
    }
    return true;
}

std::optional<int> search_capability() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    CapabilitySets own{};
    ::syscall(SYS_capget, &header, own.data());
    for (const int capability : {CAP_DAC_READ_SEARCH, CAP_DAC_OVERRIDE}) {
        if ((own[0].permitted & CAP_TO_MASK(capability)) != 0) {
            return capability;
        }
    }
    return std::nullopt;
}

bool give_up_privileges(bool become_nobody, std::optional<int> kept) {
    if (kept && ::prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) != 0) {
        return false;
    }
    // Raw calls: the C library's would try to change the parent's threads too.
    if (become_nobody &&
        (::syscall(SYS_setgroups, 0, nullptr) != 0 || ::syscall(SYS_setresgid, nobody, nobody, nobody) != 0 ||
         ::syscall(SYS_setresuid, nobody, nobody, nobody) != 0)) {
        return false;
    }
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    const unsigned mask = kept ? CAP_TO_MASK(*kept) : 0U;
    CapabilitySets sets{{{mask, mask, mask}, {}}};
    return ::syscall(SYS_capset, &header, sets.data()) == 0 &&
           (!kept || ::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, *kept, 0, 0) == 0) &&
           ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;  // a change of user clears it
}

}  // namespace arbiter
