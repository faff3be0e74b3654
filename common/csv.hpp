#pragma once

// Reads CSV with any usual encoding and separator. Every failure is an InputError that reads
// "file:line: what is wrong".

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <vector>

#include "common/encoding.hpp"
#include "common/files.hpp"

namespace arbiter {

struct CsvDialect {
    TextFormat format;
    char separator = ',';
};

struct CsvRow {
    std::int64_t line = 0;           // where it begins, from 1
    std::vector<std::string> cells;  // without their quotes, and otherwise as written

    // As tidy_cell returns it; empty where the row is too short.
    std::string_view cell(std::size_t column) const;
    bool is_empty() const;
};

// Without the spaces around it, no-break and zero-width ones included.
std::string_view tidy_cell(std::string_view cell);

// For comparing headings: "Student ID" and "student_id" are both "studentid".
std::string heading_key(std::string_view heading);

// The columns that have these headings, in the order of `keys`, which are as heading_key makes them.
using HeadingKeys = std::initializer_list<std::string_view>;
std::vector<std::size_t> columns_headed(const CsvRow& header, HeadingKeys keys);
std::optional<std::size_t> column_headed(const CsvRow& header, HeadingKeys keys);

class CsvReader {
public:
    using IsHeader = std::function<bool(const CsvRow&)>;

    // The header is the first row near the top that `is_header` accepts under some separator.
    CsvReader(std::string_view bytes, std::string name, const IsHeader& is_header);
    static CsvReader open(const fs::path& path, const IsHeader& is_header);

    const CsvDialect& dialect() const { return dialect_; }
    // Without a header, the separator is guessed and `next` begins at the first row.
    const std::optional<CsvRow>& header() const { return header_; }

    // Reads the next row that is not empty, if there is one.
    bool next(CsvRow& row);

    [[noreturn]] void fail(std::int64_t line, const std::string& message) const;

private:
    struct Cursor {
        std::size_t offset = 0;
        std::int64_t line = 1;
    };

    // False at the end of the text, or at a quote that is never closed.
    bool parse_row(Cursor& at, char separator, CsvRow& row) const;
    std::string read_separator_line();
    void find_header(std::string_view separators, const IsHeader& is_header);
    char guess_separator(std::string_view separators) const;

    std::string name_;
    std::string text_;
    CsvDialect dialect_;
    Cursor cursor_;
    std::optional<CsvRow> header_;
};

}  // namespace arbiter
