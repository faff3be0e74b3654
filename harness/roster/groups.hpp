#pragma once

// Students who handed in together.

#include "harness/intake/class_list.hpp"
#include "harness/roster/matching.hpp"

namespace arbiter {

// The ids of each group's hand-ins: those under its name, and its members' own. Unless the config
// says that they are teams, the latter are left out where most groups have several, since those are groups of
// another kind, such as a tutor's.
std::map<std::string, std::vector<std::string>> handins_by_group(const Roster& roster,
                                                                 const Matching& matching,
                                                                 const std::vector<Submission>& submissions);

// Gives each member of a team its uploads. Throws InputError.
void share_among_members(const Document& roster_file, const std::string& teams, ClassList& list);

}  // namespace arbiter
