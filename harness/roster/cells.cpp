#include "harness/roster/cells.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {

std::string id_in(std::string_view cell) {
    cell = tidy_cell(cell);
    if (cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"')) {
        cell = cell.substr(2, cell.size() - 3);
    } else if (cell.starts_with('#') || cell.starts_with('\'')) {
        cell.remove_prefix(1);
    }
    return std::string(cell);
}

std::string loose_id(std::string_view id) {
    std::string number(id);
    const std::size_t point = number.find_last_of(".,");
    if (point != std::string::npos && number.size() - point <= 3 &&
        number.find_first_not_of('0', point + 1) == std::string::npos) {
        number.resize(point);
    }
    for (const std::string_view mark : {",", " ", "\u00A0", "\u202F"}) {
        number = replace_all(number, mark, "");
    }
    return is_digits(number) ? number.substr(std::min(number.find_first_not_of('0'), number.size() - 1))
                             : lower_case(composed(id));
}

std::optional<double> decimal_in(std::string_view cell) {
    std::string text(tidy_cell(cell));
    // Of a point and a comma three digits apart, the first marks the thousands.
    if (const std::size_t first = text.find_first_of(".,"), last = text.find_last_of(".,");
        first != last && last == first + 4 && text[first] != text[last]) {
        text.erase(first, 1);
    }
    return parse_number(replace_all(text, ",", "."));
}

std::string ambiguity_in(std::string_view cell, double most) {
    const std::string text(tidy_cell(cell));
    const std::size_t mark = text.find_first_of(".,");
    if (mark == 0 || mark > 3 || text.size() != mark + 4 || text[0] == '0') {
        return "";
    }
    const std::string whole = text.substr(0, mark) + text.substr(mark + 1);
    if (!is_digits(whole) || (text[mark] == '.' && decimal_in(whole) > most)) {
        return "";
    }
    const std::string fraction = format_decimal(decimal_in(text).value_or(0), 3);
    return fmt::format("{} is ambiguous: write {} or {}", text,
                       fraction.size() == text.size() ? fraction + "0" : fraction, whole);
}

std::vector<std::size_t> id_columns(const CsvRow& header) {
    return columns_headed(header, {// Numbers
                                   "canvasuserid", "id", "studentid", "userid", "orgdefinedid", "identifier",
                                   "idnumber", "sid", "studentnumber", "studentno", "matriculationnumber",
                                   "matrikelnummer", "matrikelnr", "sisuserid",
                                   // Accounts
                                   "sisloginid", "username", "user", "login", "loginid", "netid", "uid",
                                   "githubusername", "github", "rosteridentifier",
                                   // Addresses
                                   "email", "emailaddress", "emailadresse", "mail"});
}

std::string list_some(std::vector<std::string> items) {
    constexpr std::size_t most = 30;
    const auto more = std::ssize(items) - static_cast<std::int64_t>(most);
    items.resize(std::min(items.size(), most));
    return join(items, "; ") + (more > 0 ? "; and " + with_commas(more) + " more" : "");
}

}  // namespace arbiter
