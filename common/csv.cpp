#include "common/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <memory>
#include <system_error>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::string_view usual_separators = ",;\t|";
constexpr int rows_to_search = 50;  // for the header, or else for the separator

// Takes one row off the front of `text`, which ends in a newline. False if the row has no end.
bool take_row(std::string_view& text, char separator, std::vector<std::string>& cells) {
    struct Row {
        std::vector<std::string>& cells;
        bool is_complete = false;
    } row{cells};
    const auto on_cell = [](void* cell, std::size_t size, void* data) {
        static_cast<Row*>(data)->cells.emplace_back(static_cast<const char*>(cell), size);
    };
    const auto on_row = [](int, void* data) { static_cast<Row*>(data)->is_complete = true; };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanup(&parser, csv_free);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char) { return 0; });  // gradebooks are written back untrimmed

    while (!row.is_complete && !text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n') + 1);
        const std::size_t parsed = csv_parse(&parser, line.data(), line.size(), on_cell, on_row, &row);
        text.remove_prefix(parsed);
        if (parsed == line.size()) {
            continue;
        }
        if (csv_error(&parser) != CSV_EPARSE) {
            throw std::bad_alloc();
        }
        // A misplaced quote. libcsv's lenient mode would let `"Bob" Smith` swallow the following cells and
        // rows, so end the cell here and add the rest of it as it is written.
        csv_parse(&parser, &separator, 1, on_cell, on_row, &row);
        if (text[0] == '"' && cells.back().find_first_not_of(' ') == std::string::npos) {
            cells.pop_back();  // only spaces before an opening quote
            continue;
        }
        const std::size_t end = text.find_first_of(std::string{separator, '\n'});
        cells.back() += text.substr(0, end);
        row.is_complete = text[end] == '\n';
        text.remove_prefix(end + 1);
    }
    return row.is_complete;
}

}  // namespace

std::string_view tidy_cell(std::string_view cell) {
    constexpr std::array<std::string_view, 4> spaces{"\u00A0", "\u202F", "\u200B", "\uFEFF"};
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        cell = trim(cell);
        for (const std::string_view space : spaces) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    return cell;
}

std::string heading_key(std::string_view heading) {
    std::string key = replace_all(lower_case(tidy_cell(heading)), "\u00A0", "");
    std::erase_if(key, [](char letter) {
        return std::string_view(" \t\n_-.:#*").find(letter) != std::string_view::npos;
    });
    return key;
}

std::vector<std::size_t> columns_headed(const CsvRow& header, HeadingKeys keys) {
    std::vector<std::string> headings;
    std::ranges::transform(header.cells, std::back_inserter(headings), heading_key);
    std::vector<std::size_t> columns;
    for (const std::string_view key : keys) {
        for (std::size_t column = 0; column < headings.size(); ++column) {
            if (headings[column] == key) {
                columns.push_back(column);
            }
        }
    }
    return columns;
}

std::optional<std::size_t> column_headed(const CsvRow& header, HeadingKeys keys) {
    const std::vector<std::size_t> columns = columns_headed(header, keys);
    return columns.empty() ? std::nullopt : std::optional(columns.front());
}

std::string_view CsvRow::cell(std::size_t column) const {
    return column < cells.size() ? tidy_cell(cells[column]) : std::string_view();
}

bool CsvRow::is_empty() const {
    return std::ranges::all_of(cells, [](const std::string& text) { return tidy_cell(text).empty(); });
}

CsvReader::CsvReader(std::string_view bytes, std::string name, const IsHeader& is_header)
    : name_(std::move(name)) {
    DecodedText decoded = decode_text(bytes);
    text_ = std::move(decoded.text);
    dialect_.format = decoded.format;
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError(name_ + " is a workbook or an archive; save the sheet as CSV");
    }
    if (text_.find('\0') != std::string::npos) {
        throw InputError(name_ + " is not text; save the table as CSV");
    }
    if (text_.ends_with('\x1A')) {  // the end-of-file mark of DOS
        text_.pop_back();
    }
    if (!text_.ends_with('\n')) {
        text_ += '\n';
    }
    const std::string separators = read_separator_line();
    find_header(separators, is_header);
    if (!header_) {
        dialect_.separator = guess_separator(separators);
    }
}

CsvReader CsvReader::open(const fs::path& path, const IsHeader& is_header) {
    const std::string name = printable(path.string());
    try {
        return {read_file(path), name, is_header};
    } catch (const std::system_error& error) {
        throw InputError("cannot read {}: {}", name, error.code().message());
    }
}

// Skips a first line such as Excel's "sep=;". Returns the separators that the file may use.
std::string CsvReader::read_separator_line() {
    const std::string_view line = std::string_view(text_).substr(0, text_.find('\n'));
    const std::string_view bare = line.substr(line.starts_with('"') ? 1 : 0);
    if (bare.size() >= 5 && lower_case(bare.substr(0, 4)) == "sep=" && bare[4] != '"' &&
        bare.find_first_not_of("\",;\t ", 5) == std::string_view::npos) {
        cursor_ = {line.size() + 1, 2};
        return {bare[4]};
    }
    return std::string(usual_separators);
}

// With the wrong separator a row is one long cell, which `is_header` may accept too. So the widest header
// wins.
void CsvReader::find_header(std::string_view separators, const IsHeader& is_header) {
    const Cursor top = cursor_;
    for (const char separator : separators) {
        Cursor at = top;
        CsvRow row;
        for (int titles = 0; titles < rows_to_search && parse_row(at, separator, row);) {
            if (row.is_empty() || !is_header(row)) {
                titles += row.is_empty() ? 0 : 1;
                continue;
            }
            if (!header_ || row.cells.size() > header_->cells.size()) {
                header_ = row;
                dialect_.separator = separator;
                cursor_ = at;
            }
            break;
        }
    }
}

// The one that splits the most rows, and then into the most cells.
char CsvReader::guess_separator(std::string_view separators) const {
    return std::ranges::max(separators, {}, [&](char separator) {
        Cursor at = cursor_;
        CsvRow row;
        std::pair<int, std::size_t> splits;
        for (int rows = 0; rows < rows_to_search && parse_row(at, separator, row); ++rows) {
            splits.first += row.cells.size() > 1 ? 1 : 0;
            splits.second += std::max<std::size_t>(row.cells.size(), 1);
        }
        return splits;
    });
}

bool CsvReader::parse_row(Cursor& at, char separator, CsvRow& row) const {
    const std::string_view start = std::string_view(text_).substr(at.offset);
    std::string_view rest = start;
    row.line = at.line;
    row.cells.clear();
    if (!take_row(rest, separator, row.cells)) {
        return false;
    }
    const std::string_view taken = start.substr(0, start.size() - rest.size());
    at = {at.offset + taken.size(), at.line + std::ranges::count(taken, '\n')};
    return true;
}

bool CsvReader::next(CsvRow& row) {
    while (cursor_.offset < text_.size()) {
        if (!parse_row(cursor_, dialect_.separator, row)) {
            fail(row.line, "a quotation mark is opened and never closed");
        }
        if (!row.is_empty()) {
            return true;
        }
    }
    return false;
}

void CsvReader::fail(std::int64_t line, const std::string& message) const {
    throw InputError("{}:{}: {}", name_, line, message);
}

}  // namespace arbiter
