#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

// Untrusted text, made printable, with an apostrophe where a spreadsheet would see a formula.
std::string as_spreadsheet_text(std::string_view value);

// RFC 4180 quoting, with Unix line ends.
class CsvWriter {
public:
    explicit CsvWriter(std::ostream& out, char separator = ',') : out_(out), separator_(separator) {}

    CsvWriter& text(std::string_view value) { return verbatim(as_spreadsheet_text(value)); }
    // Blank where there is none.
    CsvWriter& number(std::optional<double> value);
    // Only quoted: for cells that must come back exactly as the user's own file had them.
    CsvWriter& verbatim(std::string_view value);
    void end_row();

private:
    std::ostream& out_;
    char separator_;
    bool row_begun_ = false;
};

}  // namespace arbiter
