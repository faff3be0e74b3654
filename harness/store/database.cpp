#include "harness/store/database.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <map>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr int busy_milliseconds = 10'000;

std::string uri_of(const fs::path& path) {
    std::string uri = "file://";
    for (const char letter : fs::absolute(path).string()) {
        uri += letter == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri;
}

struct Binder {
    SQLite::Statement& statement;
    int place;

    void operator()(std::monostate /*null*/) const { statement.bind(place); }
    void operator()(std::string_view text) const { statement.bind(place, std::string(text)); }
    void operator()(Blob blob) const {
        statement.bindNoCopy(place, blob.bytes.empty() ? "" : blob.bytes.data(),
                             static_cast<int>(blob.bytes.size()));
    }
    void operator()(auto number) const { statement.bind(place, number); }
};

}  // namespace

struct Database::Connection {
    explicit Connection(const std::string& uri)
        : database(uri, SQLite::OPEN_READWRITE | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX, busy_milliseconds) {
    }

    SQLite::Database database;
    std::map<std::string, SQLite::Statement> prepared;  // by their SQL, while they are not in use
};

Database::Database(fs::path path, bool immutable) : path_(std::move(path)) {
    explain_errors([&] {
        connection_ = std::make_shared<Connection>(uri_of(path_) + (immutable ? "?immutable=1" : ""));
    });
}

void Database::run_script(const std::string& sql) {
    explain_errors([&] { connection_->database.exec(sql); });
}

void Database::transaction(const std::function<void()>& work) {
    check_in_place();
    explain_errors([&] {
        SQLite::Transaction transaction(connection_->database, SQLite::TransactionBehavior::IMMEDIATE);
        work();
        transaction.commit();
    });
}

void Database::for_each_row(const std::string& sql, const SqlValues& values,
                            const std::function<void(const SQLite::Statement&)>& visit) const {
    explain_errors([&] {
        auto& prepared = connection_->prepared;
        auto entry = prepared.extract(prepared.try_emplace(sql, connection_->database, sql).first);
        SQLite::Statement& statement = entry.mapped();
        for (int place = 1; const auto& value : values) {
            std::visit(Binder{statement, place++}, value);
        }
        while (statement.executeStep()) {
            visit(statement);
        }
        statement.reset();
        prepared.insert(std::move(entry));
    });
}

std::vector<std::vector<std::string>> Database::rows(const std::string& sql, const SqlValues& values) const {
    std::vector<std::vector<std::string>> rows;
    for_each_row(sql, values, [&](const SQLite::Statement& row) {
        auto& cells = rows.emplace_back();
        for (int column = 0; column < row.getColumnCount(); ++column) {
            cells.push_back(row.getColumn(column).getString());
        }
    });
    return rows;
}

std::vector<std::string> Database::column(const std::string& sql, const SqlValues& values) const {
    std::vector<std::string> cells;
    for_each_row(sql, values,
                 [&](const SQLite::Statement& row) { cells.push_back(row.getColumn(0).getString()); });
    return cells;
}

std::string Database::text(const std::string& sql, const SqlValues& values) const {
    std::vector<std::string> cells = column(sql, values);
    return cells.empty() ? "" : std::move(cells.front());
}

std::int64_t Database::number(const std::string& sql, const SqlValues& values) const {
    return parse_integer(text(sql, values)).value_or(0);
}

void Database::copy_to(const fs::path& target) const {
    open_file(target, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    rows("VACUUM INTO ?", {uri_of(target)});
}

Database open_snapshot(const fs::path& path) {
    const fs::path folder = fs::absolute(path).parent_path();
    Database database(path, ::access(folder.c_str(), W_OK) != 0 && !fs::exists(path.string() + "-wal"));
    database.run_script("PRAGMA query_only = ON; BEGIN");
    return database;
}

void Database::switch_to_copy() {
    explain_errors([&] {
        auto copy = std::make_shared<Connection>("");
        if (const int status = SQLite::Backup(copy->database, connection_->database).executeStep();
            status != SQLITE_DONE) {
            throw SQLite::Exception(sqlite3_errstr(status), status);
        }
        connection_ = std::move(copy);
    });
}

void Database::check_in_place() const {
    int has_moved = 0;
    sqlite3_file_control(connection_->database.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved != 0) {
        throw std::runtime_error(path_.string() +
                                 " was removed or moved during the run, so the run stops. Run it again");
    }
}

void Database::throw_damaged(std::string_view cause) const {
    throw InputError(
        "{} is damaged, or is not Arbiter's: {}. Restore it from a copy, or move it aside to begin anew. "
        "sqlite3's .recover may save a part of it",
        path_.string(), cause);
}

void Database::explain_errors(const std::function<void()>& work) const {
    try {
        work();
    } catch (const SQLite::Exception& error) {
        const int code = error.getErrorCode();
        std::string cause = error.what();
        if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) {
            throw_damaged(cause);
        }
        const int system_code = connection_ ? sqlite3_system_errno(connection_->database.getHandle()) : errno;
        if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_code != 0) {
            cause += fmt::format(" ({})", std::generic_category().message(system_code));
        }
        if (code == SQLITE_CANTOPEN || code == SQLITE_READONLY) {
            throw InputError("cannot use {}: {}", path_.string(), cause);
        }
        if (code == SQLITE_FULL || code == SQLITE_IOERR) {
            throw std::runtime_error(
                fmt::format("cannot write {}: {}. All that was recorded is kept; make room on the disk and "
                            "run the same command again",
                            path_.string(), cause));
        }
        throw std::runtime_error(fmt::format("{}: {}", path_.string(), cause));
    }
}

}  // namespace arbiter
