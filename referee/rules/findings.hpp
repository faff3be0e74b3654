#pragma once

#include <functional>
#include <map>
#include <string>

namespace arbiter {

// What long searches through one rules program have found, each under a digest of its question. While one
// exists, this thread's searches look here first, and add what they find.
struct Findings {
    Findings() { current = this; }
    Findings(const Findings&) = delete;
    Findings& operator=(const Findings&) = delete;
    ~Findings() { current = nullptr; }

    std::map<std::string, std::string> known;

    static inline thread_local Findings* current = nullptr;
};

}  // namespace arbiter
