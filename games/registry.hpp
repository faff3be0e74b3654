#pragma once

#include "games/game.hpp"
#include "games/rule_reader.hpp"

namespace arbiter {

std::vector<std::string> game_names();

// Rules left out take their defaults. Throws InputError for an unknown game, and RuleError (one kind of
// it) for an unknown rule or a bad value.
std::unique_ptr<Game> make_game(std::string_view name, const Rules& rules = {});

bool is_built_in(std::string_view name);
// 1 for a name that is not built in.
int game_revision(std::string_view name);

}  // namespace arbiter
