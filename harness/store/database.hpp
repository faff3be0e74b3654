#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "common/files.hpp"

namespace SQLite {
class Statement;
}

namespace arbiter {

struct Blob {
    std::string_view bytes;
};

// For a statement's `?`s.
using SqlValues = std::vector<std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>>;

// A connection whose errors name the record and say what to do.
class Database {
public:
    // The file must exist. An immutable one is read without locks, so its folder may be read-only.
    explicit Database(fs::path path, bool immutable = false);

    const fs::path& path() const { return path_; }

    void run_script(const std::string& sql);
    void run(const std::string& sql, const SqlValues& values = {}) { rows(sql, values); }
    // Commits unless `work` throws.
    void transaction(const std::function<void()>& work);

    void for_each_row(const std::string& sql, const SqlValues& values,
                      const std::function<void(const SQLite::Statement&)>& visit) const;
    // Each cell as text, or as its bytes.
    std::vector<std::vector<std::string>> rows(const std::string& sql, const SqlValues& values = {}) const;
    // The first cell of each row.
    std::vector<std::string> column(const std::string& sql, const SqlValues& values = {}) const;
    // The first cell of the first row; empty or 0 where there is none.
    std::string text(const std::string& sql, const SqlValues& values = {}) const;
    std::int64_t number(const std::string& sql, const SqlValues& values = {}) const;

    // Writes the database as it is now to a new file, for its owner alone.
    void copy_to(const fs::path& target) const;
    // From here on, works on a temporary copy and leaves the file alone.
    void switch_to_copy();

    // Throws if the file is no longer at its path, where what is written to it would be lost.
    void check_in_place() const;
    [[noreturn]] void throw_damaged(std::string_view cause) const;

private:
    struct Connection;

    void explain_errors(const std::function<void()>& work) const;

    fs::path path_;
    std::shared_ptr<Connection> connection_;
};

// The file as it is at this moment, whatever is written to it later. Its folder may be read-only.
Database open_snapshot(const fs::path& path);

}  // namespace arbiter
