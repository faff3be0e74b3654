#pragma once

#include "common/files.hpp"
#include "referee/protocol/job.hpp"
#include "referee/rules/findings.hpp"

namespace arbiter {

// While it exists, what is found through the game's rules program is kept for later runs in the user's cache.
// It says what is going on once the program has been asked for a second.
class RulesCache {
public:
    explicit RulesCache(const GameSpec& spec);
    RulesCache(const RulesCache&) = delete;
    RulesCache& operator=(const RulesCache&) = delete;
    ~RulesCache();

private:
    std::optional<fs::path> file_;
    Findings findings_;
    std::size_t loaded_ = 0;
};

}  // namespace arbiter
