#pragma once

// run.db, the one record of a run. docs/record.md describes its tables.

#include <optional>

#include "harness/store/database.hpp"

namespace arbiter {

inline constexpr int schema_version = 2;
inline constexpr std::string_view record_name = "run.db";
inline constexpr std::string_view lock_name = "run.lock";

// Makes the folder and keeps other runs out of it for as long as the descriptor is open, however this
// process ends. Throws InputError if another run has it.
Descriptor lock_folder(const fs::path& folder);

// Makes the record if there is none, and upgrades one of an earlier format. The caller holds the folder's
// lock.
Database open_record_to_write(const fs::path& folder);

// The record as it is at this moment, whatever a run goes on to write. One of an earlier format is upgraded
// in a temporary copy. Throws InputError if it holds no run yet.
Database open_record_to_read(const fs::path& folder);
// The same, but nothing if it holds no run yet.
std::optional<Database> find_record(const fs::path& folder);

// Turns a record of format 1 into one of the current format, inside the caller's transaction. `input_tables`
// is the SQL for the tables that are made anew. Batches keep their bytes, and are converted as they are read.
void upgrade_format_1(Database& record, const char* input_tables);

}  // namespace arbiter
