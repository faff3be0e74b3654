#pragma once

// run.db, the one record of a run. docs/internals/record.md describes its tables.

#include <optional>

#include "harness/store/database.hpp"

namespace arbiter {

inline constexpr int schema_version = 3;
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

// These turn a record of an earlier format into one of the current format, inside the caller's transaction.
// `input_tables` is the SQL for the tables that are made anew.
void upgrade_format_1(Database& record, const char* input_tables);
void upgrade_format_2(Database& record, const char* input_tables);
// The part that the two have in common.
void upgrade_results(Database& record);

// The bytes of a result of format 1, as format 2 had them. Its sentences are kept under Code::verbatim.
std::string without_sentences(std::string_view bytes);
// The bytes of a game of format 2, as they are now.
std::string upgraded_game(std::string_view bytes);

}  // namespace arbiter
