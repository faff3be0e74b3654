#pragma once

// A ready assignment, put together from kits/starters. A game's folder there holds:
//
//   assignment.yaml   the config as students see it; it ends with its list of suites
//   hidden.yaml       the suites that staff add to that list
//   statement.md      the rules and the task; common/statement.md follows it
//   starters.txt      which folder of players/ reads this game's positions
//   samples/          programs for `verify`; those in common/samples fit every game

#include <map>

#include "common/files.hpp"

namespace arbiter {

using AssignmentFiles = std::map<fs::path, std::string>;  // contents by relative path

// `game` is a name as game_names() gives it.
AssignmentFiles assignment_files(const std::string& game);

// A term from kits/starters/course, which opens today: the AI assignment, and a competition.
AssignmentFiles course_files();

// Writes all of the files or none, and replaces nothing. Throws InputError, naming what is in the way.
void write_new_files(const AssignmentFiles& files, const fs::path& folder);

}  // namespace arbiter
