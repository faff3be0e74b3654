#pragma once

#include <vector>

#include "common/files.hpp"

namespace arbiter {

// The kernel's Landlock version; 0 without it.
int landlock_version();
bool landlock_scopes_signals();

// Denies every file but those allowed, and as much of the network and of signals as the kernel can.
class LandlockRules {
public:
    LandlockRules();

    // Paths that do not exist are passed over.
    // All of it but what is `hidden`, whose names can still be listed.
    void allow_reading(const fs::path& path, const std::vector<std::string>& hidden = {});
    void allow_writing(const fs::path& path);

    // For a child about to exec.
    bool enforce() const;

private:
    void allow(const fs::path& path, std::uint64_t access);

    std::uint64_t handled_;
    Descriptor ruleset_;
};

}  // namespace arbiter
