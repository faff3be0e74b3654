#pragma once

#include "games/engine.hpp"

namespace arbiter {

// Of those with no chance and no secrets.
std::vector<std::string> game_names();
// Those and the engines'.
std::vector<std::string> every_game_name();

// Rules left out take their defaults. Throws InputError for an unknown game, and RuleError (one kind of
// it) for an unknown rule or a bad value.
std::unique_ptr<Game> make_game(std::string_view name, const Rules& rules = {});
// The same for a game with chance or secrets, but null for any other name.
std::unique_ptr<Engine> find_engine(std::string_view name, const Rules& rules = {});
// Of either kind of game: its usual spelling, and every rule. Throws as `make_game` does.
std::pair<std::string, RuleList> name_and_rules(std::string_view name, const Rules& rules = {});

// Whether `make_game` knows it.
bool is_built_in(std::string_view name);
// 1 for a name that is not built in.
int game_revision(std::string_view name);

}  // namespace arbiter
