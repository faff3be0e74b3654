#include "referee/sandbox/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

#include "common/error.hpp"

namespace arbiter {
namespace {

// The kernel that runs us may be newer than the headers that built us.
constexpr std::uint64_t version_1_access = (1U << 13U) - 1;
constexpr std::uint64_t access_refer = 1U << 13U;
constexpr std::uint64_t access_truncate = 1U << 14U;
constexpr std::uint64_t tcp_bind_and_connect = 3;
constexpr std::uint64_t scope_sockets_and_signals = 3;

struct RulesetAttributes {
    std::uint64_t files;
    std::uint64_t network;
    std::uint64_t scopes;
};

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t single_file_access = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                             LANDLOCK_ACCESS_FS_WRITE_FILE | access_truncate;

Descriptor make_ruleset(const RulesetAttributes& attributes) {
    return Descriptor(
        static_cast<int>(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
}

}  // namespace

int landlock_version() {
    static const long version =
        ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return static_cast<int>(std::max(version, 0L));
}

// Some kernels of RHEL 9 report a version that has scopes, and refuse them.
bool landlock_scopes_signals() {
    static const bool works = static_cast<bool>(make_ruleset({.scopes = scope_sockets_and_signals}));
    return works;
}

LandlockRules::LandlockRules()
    : handled_(version_1_access | (landlock_version() >= 2 ? access_refer : 0) |
               (landlock_version() >= 3 ? access_truncate : 0)) {
    ruleset_ = make_ruleset({handled_, landlock_version() >= 4 ? tcp_bind_and_connect : 0,
                             landlock_scopes_signals() ? scope_sockets_and_signals : 0});
    if (!ruleset_) {
        throw_errno(landlock_version() > 0 ? "cannot make Landlock's rules"
                                           : "the kernel does not offer Landlock");
    }
}

// No rule can deny, so in a folder that holds something hidden each other entry gets a rule of its own.
void LandlockRules::allow_reading(const fs::path& path, const std::vector<std::string>& hidden) {
    std::error_code missing;
    const std::function<void(const std::string&)> allow_below = [&](const std::string& real) {
        const auto holds = [&](const std::string& each) { return each.starts_with(real + "/"); };
        if (std::ranges::count(hidden, real) > 0) {
            return;
        }
        if (std::ranges::none_of(hidden, holds)) {
            allow(real, reading);
            return;
        }
        allow(real, LANDLOCK_ACCESS_FS_READ_DIR);
        for (const fs::directory_entry& entry : fs::directory_iterator(real, missing)) {
            if (!entry.is_symlink(missing)) {
                allow_below(entry.path());
            }
        }
    };
    allow_below(hidden.empty() ? path : fs::canonical(path, missing));
}

void LandlockRules::allow_writing(const fs::path& path) {
    allow(path, handled_ & ~(LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK));
}

void LandlockRules::allow(const fs::path& path, std::uint64_t access) {
    const Descriptor target(::open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!target) {
        return;
    }
    const landlock_path_beneath_attr rule{fs::is_directory(path) ? access : access & single_file_access,
                                          target.get()};
    if (::syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
        throw_errno("cannot add a Landlock rule for " + path.string());
    }
}

bool LandlockRules::enforce() const {
    return ::syscall(SYS_landlock_restrict_self, ruleset_.get(), 0) == 0;
}

}  // namespace arbiter
