#pragma once

// The operand GAME and its options, for the commands that take no config.

#include "harness/cli/command.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {

// --rule and --rules-program, after `others`.
std::vector<Option> with_game_options(std::vector<Option> others);

Rules read_rule_flags(const Arguments& arguments);

// A rules program is built, but not yet examined.
GameSpec read_game(const Arguments& arguments);

}  // namespace arbiter
