#include "harness/report/csv_writer.hpp"

#include "common/text.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {

std::string as_spreadsheet_text(std::string_view value) {
    const std::string plain = printable(value);
    const std::string_view start = trim(plain).substr(0, 1);
    const bool formula = plain.starts_with('\t') || start.find_first_of("=+-@") != std::string_view::npos;
    return formula ? "'" + plain : plain;
}

CsvWriter& CsvWriter::number(std::optional<double> value) {
    return verbatim(value ? format_decimal(*value, 10) : "");
}

CsvWriter& CsvWriter::verbatim(std::string_view value) {
    if (row_begun_) {
        out_ << separator_;
    }
    row_begun_ = true;
    // Semicolons and tabs are quoted too: many spreadsheets split on them, whatever the separator is.
    if (value.find_first_of(std::string("\",;\t\r\n") + separator_) == std::string_view::npos) {
        out_ << value;
    } else {
        out_ << '"' << replace_all(std::string(value), "\"", "\"\"") << '"';
    }
    return *this;
}

void CsvWriter::end_row() {
    out_ << '\n';
    row_begun_ = false;
}

}  // namespace arbiter
