#include "harness/store/schema.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/error.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t application_id = 0x41524254;  // "ARBT"

// An upgrade makes these anew.
constexpr const char* input_tables = R"(
CREATE TABLE tasks (name TEXT PRIMARY KEY, position INTEGER NOT NULL, settings TEXT NOT NULL, terms BLOB NOT NULL);
CREATE TABLE suites (
    task TEXT NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, key TEXT NOT NULL, settings TEXT NOT NULL,
    kind TEXT NOT NULL, terms BLOB NOT NULL, PRIMARY KEY (task, name));
CREATE TABLE tournaments (
    task TEXT NOT NULL, stage INTEGER NOT NULL, lineup TEXT NOT NULL, game BLOB NOT NULL, PRIMARY KEY (task, stage));
CREATE TABLE submissions (id TEXT PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE programs (
    submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE, task TEXT NOT NULL, key TEXT NOT NULL,
    details TEXT NOT NULL, program BLOB NOT NULL, PRIMARY KEY (submission, task));
)";

constexpr const char* other_tables = R"(
CREATE TABLE run (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE documents (
    kind TEXT PRIMARY KEY, path TEXT NOT NULL, content BLOB NOT NULL, is_servers INTEGER NOT NULL DEFAULT 0);
CREATE TABLE students (id TEXT PRIMARY KEY, absent INTEGER NOT NULL, details TEXT NOT NULL);
CREATE TABLE past_scores (id TEXT PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE trials (
    id INTEGER PRIMARY KEY, program_key TEXT NOT NULL, suite_key TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0, error TEXT NOT NULL DEFAULT '', summary BLOB,
    UNIQUE (program_key, suite_key));
CREATE TABLE batches (
    trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE, batch INTEGER NOT NULL, result BLOB NOT NULL,
    UNIQUE (trial, batch));
CREATE TABLE games (
    trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE, number INTEGER NOT NULL,
    start TEXT NOT NULL, seat TEXT NOT NULL, verdict TEXT NOT NULL,
    cpu INTEGER NOT NULL, wall INTEGER NOT NULL, memory INTEGER NOT NULL, time_share REAL NOT NULL,
    warnings INTEGER NOT NULL, batch INTEGER NOT NULL, result INTEGER, score REAL, opponent_score REAL,
    PRIMARY KEY (trial, number)) WITHOUT ROWID;
)";

bool is_blank(const Database& database) {
    return database.number("SELECT count(*) FROM sqlite_master") == 0;
}

void check_format(const Database& database) {
    if (database.number("PRAGMA application_id") != application_id) {
        throw InputError("{} is not a run's record", database.path().string());
    }
    if (const auto version = database.number("PRAGMA user_version"); version > schema_version) {
        throw InputError("{} has format {}, and this Arbiter reads formats up to {}; use a newer one",
                         database.path().string(), version, schema_version);
    }
}

// One transaction, so a kill leaves either the old record or the new one.
void bring_up_to_date(Database& database) {
    if (database.number("PRAGMA user_version") == schema_version) {
        return;
    }
    database.transaction([&] {
        if (is_blank(database)) {
            database.run_script(
                fmt::format("{}{}PRAGMA application_id = {}", input_tables, other_tables, application_id));
        } else if (database.number("PRAGMA user_version") == 1) {
            upgrade_format_1(database, input_tables);
        } else {
            upgrade_format_2(database, input_tables);
        }
        database.run_script(fmt::format("PRAGMA user_version = {}", schema_version));
    });
}

}  // namespace

Descriptor lock_folder(const fs::path& folder) {
    Descriptor lock;
    try {
        fs::create_directories(folder);
        lock = open_file(folder / lock_name, O_RDWR | O_CREAT, 0600);
    } catch (const std::system_error& error) {
        throw InputError("cannot write in {}: {}", folder.string(), error.code().message());
    }
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK) {
            throw InputError("another run is using {}; wait for it to end, or give another --out",
                             folder.string());
        }
        throw_errno("cannot lock " + folder.string());
    }
    return lock;
}

Database open_record_to_write(const fs::path& folder) {
    const fs::path path = folder / record_name;
    if (!fs::exists(path)) {
        // It holds hidden suites and everyone's marks. SQLite gives its side files the same mode.
        open_file(path, O_WRONLY | O_CREAT, 0600);
    }
    Database database(path);
    if (is_blank(database)) {
        database.run_script("PRAGMA auto_vacuum = INCREMENTAL");
    } else {
        check_format(database);
    }
    database.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
    bring_up_to_date(database);
    return database;
}

std::optional<Database> find_record(const fs::path& folder) {
    const fs::path path = folder / record_name;
    if (::access(path.c_str(), R_OK) != 0) {
        throw InputError("cannot read {}: {}; give the folder that was a run's --out", path.string(),
                         std::generic_category().message(errno));
    }
    Database database = open_snapshot(path);
    if (is_blank(database)) {
        return std::nullopt;
    }
    check_format(database);
    if (database.number("SELECT count(*) FROM run") == 0) {
        return std::nullopt;
    }
    if (database.number("PRAGMA user_version") < schema_version) {
        database.switch_to_copy();
        bring_up_to_date(database);
    }
    return database;
}

Database open_record_to_read(const fs::path& folder) {
    if (std::optional<Database> record = find_record(folder)) {
        return std::move(*record);
    }
    throw InputError("{} holds no run yet", (folder / record_name).string());
}

}  // namespace arbiter
