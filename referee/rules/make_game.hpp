#pragma once

#include <memory>

#include "referee/protocol/job.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

// A built-in game, or one whose rules are an instructor's program. That program starts at the first question
// for it, and any method throws InputError if it breaks. A referee passes the sandbox that it has entered;
// for other callers the program runs under Landlock, where the kernel has it.
std::unique_ptr<Game> make_game(const GameSpec& spec, std::optional<SandboxMode> sandbox = std::nullopt);

// Finds which optional requests a rules program answers, from this position or else the start for `n`. Throws
// InputError, with the request that showed it, if its answers vary.
void examine_rules(GameSpec& spec, const std::optional<std::string>& position,
                   std::optional<std::int64_t> n = std::nullopt,
                   std::optional<SandboxMode> sandbox = std::nullopt);

// Ends the rules programs that no game object uses. A process must do so before it forks.
void end_rules_programs();

inline constexpr std::int64_t usual_solve_up_to = 100'000;

// Whether a rules program's game has at most `most` positions from these starts. Throws InputError if a
// position can come round again.
bool is_small_enough(const GameSpec& spec, const std::vector<std::string>& starts, std::int64_t most);

}  // namespace arbiter
