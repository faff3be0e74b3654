#include "harness/roster/worksheet.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "harness/intake/calendar.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {
namespace {

// Splits Moodle's "Participant 123", in any language, into the word and the number.
std::pair<std::string_view, std::string_view> split_identifier(std::string_view cell) {
    const std::size_t number = cell.find_last_not_of("0123456789") + 1;
    return {cell.substr(0, number), cell.substr(number)};
}

// In whatever language or calendar, a date has a year of four digits and a time.
bool has_date(std::string_view cell) {
    const auto is_digit = [](char letter, bool /*any*/) { return letter >= '0' && letter <= '9'; };
    return !std::ranges::search_n(cell, 4, true, is_digit).empty() && !is_digits(cell) &&
           cell.find_first_of(":.") != std::string_view::npos && cell.find('@') == std::string_view::npos;
}

// The date as format_timestamp writes it. That of a deadline is the last second of its minute.
std::string read_date(std::string_view cell, bool is_deadline, RosterStudent& student) {
    std::optional<Timestamp> time = parse_long_timestamp(cell);
    if (!time) {
        student.unread_date = cell.size() > 1 ? printable(cell) : student.unread_date;
        return "";
    }
    time->clock += is_deadline ? time->span - std::chrono::seconds(1) : std::chrono::seconds(0);
    return format_timestamp(*time);
}

}  // namespace

std::optional<std::size_t> find_maximum_column(const Roster& roster) {
    const auto all_rows = [&](const auto& holds) { return std::ranges::all_of(roster.rows, holds); };
    const CsvRow& first = roster.rows.front();
    const bool has_identifiers = all_rows([&](const CsvRow& row) {
        const auto [word, number] = split_identifier(row.cell(0));
        return word.size() > 5 && word == split_identifier(first.cell(0)).first && !number.empty() &&
               number[0] != '0';
    });
    if (!has_identifiers) {
        return std::nullopt;
    }
    if (const auto grade = column_headed(roster.header, {"grade"});
        grade && first.cell(0).starts_with("Participant")) {
        return *grade + 1;
    }
    for (std::size_t column = roster.header.cells.size() - 1;
         column >= 2 && roster.header.cells.size() >= narrowest_worksheet; --column) {
        const std::string_view maximum = first.cell(column);
        const bool is_scale = maximum.find('\n') != std::string_view::npos;  // one choice a line
        if ((is_scale || decimal_in(maximum).value_or(0) > 0) && all_rows([&](const CsvRow& row) {
                const std::string_view grade = row.cell(column - 1);
                return row.cell(column) == maximum &&
                       (grade.empty() || (is_scale ? maximum.find(grade) != std::string_view::npos
                                                   : decimal_in(grade).has_value()));
            })) {
            return column;
        }
    }
    return std::nullopt;
}

WorksheetColumns worksheet_columns(const Roster& roster) {
    WorksheetColumns columns{column_headed(roster.header, {"status"}),
                             column_headed(roster.header, {"duedate"}),
                             column_headed(roster.header, {"lastmodified(submission)"}),
                             column_headed(roster.header, {"lastmodified(grade)"})};
    if (column_headed(roster.header, {"grade"})) {
        return columns;
    }
    const auto rows_with = [&](std::size_t column, const auto& holds) {
        return std::ranges::count_if(roster.rows, [&](const CsvRow& row) { return holds(row.cell(column)); });
    };
    const auto holds_only_dates = [&](std::size_t column, std::string_view none) {
        return rows_with(column, [&](std::string_view cell) { return cell == none || has_date(cell); }) ==
               std::ssize(roster.rows);
    };
    const std::size_t grade = roster.maximum_column.value_or(1) - 1;
    // The dates of opening, deadline and cut-off follow the status, if they are there at all. A group and a
    // marker may come between them and the grade.
    std::size_t dates = 2;
    while (dates < grade && (rows_with(dates, has_date) == 0 || !holds_only_dates(dates, ""))) {
        ++dates;
    }
    if (dates < grade) {
        while (dates > 2 && holds_only_dates(dates - 1, "")) {
            --dates;
        }
        columns.due =
            dates + 2 < grade && holds_only_dates(dates + 1, "") ? std::optional(dates + 1) : std::nullopt;
    }
    std::vector<std::size_t> times;
    for (std::size_t column = 2; column < roster.header.cells.size(); ++column) {
        if (column < dates && rows_with(column, has_date) > 0) {
            columns.status = column;
        } else if (column > grade + 1 && holds_only_dates(column, "-")) {
            times.push_back(column);
        }
    }
    if (times.size() == 2) {
        columns.submitted = times[0];
        columns.graded = times[1];
    }
    return columns;
}

void read_worksheet_cells(const WorksheetColumns& columns, const CsvRow& row, RosterStudent& student) {
    const auto cell = [&](std::optional<std::size_t> column) { return column ? row.cell(*column) : ""; };
    student.ids.push_back(student.ids.front());
    student.ids.front() = split_identifier(row.cell(0)).second;
    student.submitted = read_date(cell(columns.submitted), false, student);
    student.granted = read_date(cell(columns.due), true, student);
    const std::string status = replace_all(std::string(cell(columns.status)), "：", ": ");
    student.late = std::ranges::count(split_words(status), "late") > 0;
    // "Submitted for grading - Extension granted until: Friday, 17 October 2025, 11:59 PM - Graded"
    for (std::size_t begin = 0, end = 0; begin < status.size(); begin = end + 3) {
        end = std::min(status.find(" - ", begin), status.size());
        if (const std::string part = status.substr(begin, end - begin); has_date(part)) {
            student.granted =
                std::max(student.granted, read_date(part.substr(part.rfind(": ") + 1), true, student));
        }
    }
    if (has_date(cell(columns.submitted)) || status.starts_with("Submitted")) {
        student.doubt = "Moodle's worksheet says that they handed in, but the download has nothing of theirs";
    }
}

}  // namespace arbiter
