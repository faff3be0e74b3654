#pragma once

// The upgrade of a server's folder whose attempts were folders, each with a record of its own. Every step may
// be killed and run again.

#include "harness/ledger/ledger.hpp"

namespace arbiter {

bool has_first_format(const Database& database);
std::vector<fs::path> first_formats_attempts(const fs::path& folder);

// Puts into `journals` all that people did and that is not there yet, also the attempts that have no row.
void journal_first_format(const fs::path& folder, const Database& database, const ClassFiles& files,
                          const fs::path& journals);
void remove_first_formats_export(const fs::path& folder, const Database& database);
// Puts the ladder's games into the record, under their numbers.
void keep_first_formats_games(const fs::path& folder, const Database& database);
// Replaces the tables by `tables` and keeps the results, inside the caller's transaction.
void upgrade_first_format(const fs::path& folder, Database& database, const char* tables);

}  // namespace arbiter
