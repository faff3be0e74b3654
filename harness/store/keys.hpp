#pragma once

// Results are filed under hashes of all that decides them. Names, points, scoring and `hidden` decide no
// verdict, so changing them replays nothing. Tests pin the keys: one that changed would have every class
// played again.

#include <span>

#include "harness/compile/builder.hpp"
#include "harness/store/inputs.hpp"

namespace arbiter {

// Empty for a task that staff mark.
std::string suite_key(const Task& task, const Suite& suite, std::uint64_t seed);

// The sandbox counts: a result won without one must not pass for a protected one.
std::string program_key(const Candidate& candidate, std::string_view sandbox);

// A tournament's trials have `games_key` in place of a suite's key, and a match has `match_key` in place of a
// program's. `meeting` is how often the two have met before.

std::string games_key(const Lineup& lineup);
std::string match_key(const Lineup& lineup, std::span<const int> sides, int meeting);
// Of what decides a tournament's games and its ranks.
std::string lineup_key(const Lineup& lineup);

// Stands for a hidden suite in the list of those that are released.
std::string release_key(const Task& task, const Suite& suite, const std::string& suite_key);

}  // namespace arbiter
