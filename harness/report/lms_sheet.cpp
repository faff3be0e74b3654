#include "harness/report/lms_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/report/csv_writer.hpp"
#include "harness/report/past_exports.hpp"
#include "harness/report/text_format.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/matching.hpp"
#include "harness/roster/worksheet.hpp"
#include "harness/store/students.hpp"

namespace arbiter {
namespace {

void list_students(std::string_view what, const std::vector<std::string>& whom) {
    if (!whom.empty()) {
        say(fmt::format("{}: {}.", what, join(whom, "; ")));
    }
}

std::string grade_text(Mark mark, const GradeColumn& column) {
    if (!mark.score) {
        return "";
    }
    if (const double maximum = decimal_in(column.maximum).value_or(0); maximum > 0 && mark.max_score > 0) {
        mark.score = *mark.score == mark.max_score ? maximum : *mark.score * maximum / mark.max_score;
        mark.score = column.is_capped ? std::min(*mark.score, maximum) : mark.score;
        mark.max_score = maximum;
    }
    const std::string text = format_score(mark);
    const std::size_t point = column.maximum.find_last_of(".,");
    return point != std::string::npos && column.maximum[point] == ',' ? replace_all(text, ".", ",") : text;
}

bool is_grade(std::string_view cell) {
    return !folded_name(cell).empty() && folded_name(cell) != "na";
}

}  // namespace

LmsSheet::LmsSheet(GradeList grades, std::string lms)
    : lms_(std::move(lms)),
      folder_(grades.folder),
      title_(grades.title),
      students_(std::move(grades.students)) {
    if (const auto roster = grades.documents.find("roster"); roster != grades.documents.end()) {
        sheet_ = read_roster(roster->second);
        roster_digest_ = sha256(roster->second.content);
    }
    for (CsvRow& row : sheet_.rows) {
        row.cells.resize(std::max(row.cells.size(), sheet_.header.cells.size()));
        roster_rows_[row.line] = row;
    }
    roster_header_ = sheet_.header;
}

std::string LmsSheet::points() const {
    return format_decimal(students_.empty() ? 0 : students_.front().mark.max_score, 10);
}

std::string LmsSheet::from_roster(const SheetStudent& student, HeadingKeys keys) const {
    const std::optional<std::size_t> column = column_headed(roster_header_, keys);
    const std::vector<std::int64_t>& lines = student.standing.roster_lines;
    return column && !lines.empty() ? id_in(roster_rows_.at(lines.front()).cell(*column)) : "";
}

void LmsSheet::start_new_sheet(std::vector<std::string> headings,
                               const std::function<std::vector<std::string>(const SheetStudent&)>& cells_of) {
    sheet_ = {.header = {.cells = std::move(headings)}};
    for (SheetStudent& student : students_) {
        CsvRow row{.line = std::ssize(sheet_.rows) + 1, .cells = cells_of(student)};
        student.standing.roster_lines.clear();
        if (!row.cells.empty()) {
            std::ranges::transform(row.cells, row.cells.begin(), as_spreadsheet_text);
            student.standing.roster_lines = {row.line};
            sheet_.rows.push_back(std::move(row));
        }
    }
}

void LmsSheet::add_first_row(std::vector<std::string> cells) {
    cells.resize(sheet_.header.cells.size());
    sheet_.rows.insert(sheet_.rows.begin(), {.cells = std::move(cells)});
}

std::optional<GradeColumn> LmsSheet::choose(const std::vector<GradeColumn>& columns,
                                            const std::string& asked) const {
    const std::vector<std::string> wanted = folded_words(asked.empty() ? title_ : asked);
    std::vector<GradeColumn> fitting;
    std::vector<std::string> headings;
    for (const GradeColumn& column : columns) {
        headings.push_back(excerpt(sheet_.header.cell(column.place), 200));
        if (folded_words(column.title) == wanted ||
            folded_words(sheet_.header.cell(column.place)) == wanted) {
            fitting.push_back(column);
        }
    }
    if (fitting.size() == 1) {
        return fitting.front();
    }
    if (!asked.empty() || fitting.size() > 1) {
        throw InputError("{} of the gradebook {} the title {}; give --column one of: {}",
                         fitting.empty() ? "no column" : "several columns", fitting.empty() ? "has" : "have",
                         excerpt(asked.empty() ? title_ : asked), list_some(headings));
    }
    if (!columns.empty()) {
        say(
            fmt::format("No column of the gradebook has the title {}, so one is added. To fill in another, "
                        "give --column one of: {}.",
                        excerpt(title_), list_some(headings)));
    }
    return std::nullopt;
}

GradeColumn LmsSheet::add_column(std::size_t place, const std::string& heading) {
    const auto offset = static_cast<std::ptrdiff_t>(place);
    sheet_.header.cells.insert(sheet_.header.cells.begin() + offset, as_spreadsheet_text(heading));
    for (CsvRow& row : sheet_.rows) {
        row.cells.emplace(row.cells.begin() + offset);
    }
    if (sheet_.link_column >= place) {
        ++*sheet_.link_column;
    }
    return {.place = place, .title = title_};
}

// Returns the student of each line that it has filled in.
std::map<std::int64_t, std::string> LmsSheet::fill(const GradeColumn& column) {
    std::map<std::int64_t, std::string> filled;
    std::vector<std::string> capped;
    std::map<std::int64_t, std::string*> cells;
    for (CsvRow& row : sheet_.rows) {
        cells[row.line] = &row.cells.at(column.place);
    }
    std::vector<std::string> without_row;
    std::vector<std::string> blank;
    std::vector<std::string> excused;
    std::vector<std::string> kept;
    for (const SheetStudent& student : students_) {
        const std::string who = with_name(student.id, student.standing.name);
        if (student.standing.roster_lines.empty()) {
            without_row.push_back(who);
        }
        for (const std::int64_t line : student.standing.roster_lines) {
            std::string& cell = *cells.at(line);
            const std::string had(is_grade(cell) ? tidy_cell(cell) : "");
            // Where we have judged no work, staff know better.
            const bool is_unjudged =
                !student.mark.score || (student.standing.absent && !student.standing.override_score);
            if (sheet_.kind == RosterKind::canvas && heading_key(had) == "ex") {
                excused.push_back(who);
            } else if (is_unjudged && !had.empty()) {
                kept.push_back(fmt::format("{}, {}", who, printable(had)));
            } else if (!student.mark.score) {
                blank.push_back(who);
            } else {
                cell = grade_text(student.mark, column);
                filled[line] = student.id;
                if (column.is_capped && student.mark.score > student.mark.max_score) {
                    capped.push_back(who);
                }
            }
        }
    }
    say("Filled in the column " + excerpt(sheet_.header.cell(column.place), 200) + ".");
    if (const auto maximum = decimal_in(column.maximum); maximum > 0 && maximum != decimal_in(points())) {
        say(fmt::format("That column is out of {}, so the scores are scaled from {}.", *maximum, points()));
    }
    list_students("Capped at the column's maximum, since Moodle would drop more", capped);
    list_students("Kept the gradebook's grade, as they have no submission or no score", kept);
    list_students("Left out, as they have no score yet", blank);
    list_students("Left as excused", excused);
    list_students("Left out, as the gradebook has no row for them", without_row);
    return filled;
}

// An importer takes every cell for a change, so the others would undo what was entered since the export.
std::vector<std::size_t> LmsSheet::needed_columns(const GradeColumn& column) const {
    std::vector<std::size_t> needed =
        columns_headed(sheet_.header, {"integrationid", "rootaccount", "section", "endoflineindicator"});
    for (const auto& columns : {id_columns(sheet_.header), sheet_.name_columns, {column.place}}) {
        needed.insert(needed.end(), columns.begin(), columns.end());
    }
    if (sheet_.kind == RosterKind::moodle_worksheet || sheet_.kind == RosterKind::plain) {
        // These are about this assignment alone. Moodle needs some of them, and of the rest reads only the
        // feedback.
        const auto last = sheet_.maximum_column ? worksheet_columns(sheet_).graded : std::nullopt;
        needed.resize(last ? *last + 1 : sheet_.header.cells.size());
        std::iota(needed.begin(), needed.end(), 0);
        std::erase(needed, column_headed(sheet_.header, {"feedbackcomments"}));
    }
    return needed;
}

void LmsSheet::write(GradeColumn column, const Request& request, std::ostream& out) {
    if (request.out_of && decimal_in(column.maximum).value_or(*request.out_of) != *request.out_of) {
        throw InputError("--out-of: the gradebook says that the column is out of {}", column.maximum);
    }
    if (request.out_of && column.maximum.empty()) {
        column.maximum = format_decimal(*request.out_of, 10);
    }
    const std::vector<CsvRow> before = sheet_.rows;
    const std::map<std::int64_t, std::string> filled = fill(column);
    Grades grades;
    for (const CsvRow& row : sheet_.rows) {
        if (filled.contains(row.line)) {
            grades[filled.at(row.line)] = row.cells[column.place];
        }
    }
    const Export earlier =
        folder_.empty()
            ? Export()
            : note_export(folder_, lms_ + ": " + sheet_.header.cells[column.place], {roster_digest_, grades});
    std::set<std::int64_t> unchanged;
    std::vector<std::string> changed;
    for (std::size_t place = 0; place < before.size(); ++place) {
        const auto student = filled.find(before[place].line);
        if (student == filled.end()) {
            continue;
        }
        const std::string& id = student->second;
        const std::string_view had = before[place].cell(column.place);
        // A newer gradebook shows a grade that was never imported.
        const bool is_lacking = earlier.roster_digest != roster_digest_ && !is_grade(had);
        if (!request.all_rows && !is_lacking && earlier.grades.contains(id) &&
            earlier.grades.at(id) == grades.at(id)) {
            unchanged.insert(student->first);
            sheet_.rows[place] = before[place];
        } else if (is_grade(had) && decimal_in(had) != decimal_in(grades.at(id))) {
            const auto named = std::ranges::find(students_, id, &SheetStudent::id);
            changed.push_back(fmt::format("  {}: {} -> {}", with_name(id, named->standing.name),
                                          printable(tidy_cell(had)), grades.at(id)));
        }
    }
    if (!changed.empty()) {
        say(fmt::format("It changes {} in that column:\n{}", count_of(std::ssize(changed), "grade"),
                        join(changed, "\n")));
    }
    if (!unchanged.empty()) {
        say(
            fmt::format("Left out, as unchanged since an earlier export: {}. If you did not import that one, "
                        "give --all-rows.",
                        count_of(std::ssize(unchanged), "grade")));
    }
    std::erase_if(sheet_.rows, [&](const CsvRow& row) {
        // Canvas has a row for the maximum, and one for how grades are posted.
        const bool is_heading = trim(row.cell(0)) == "Points Possible" ||
                                (sheet_.kind == RosterKind::canvas && row.cell(0).empty());
        return !request.all_columns && !is_heading &&
               (!filled.contains(row.line) || unchanged.contains(row.line));
    });
    print(column, request, out);
}

// No importer takes the title rows or the "sep=" line that a spreadsheet may have added, or our own column.
void LmsSheet::print(const GradeColumn& column, const Request& request, std::ostream& out) const {
    const std::vector<std::size_t> needed = needed_columns(column);
    std::ostringstream text;
    CsvWriter csv(text, sheet_.dialect.separator);
    const auto write_row = [&](const CsvRow& row) {
        for (std::size_t place = 0; place < row.cells.size(); ++place) {
            if (place != sheet_.link_column &&
                (request.all_columns || std::ranges::count(needed, place) > 0)) {
                csv.verbatim(row.cells[place]);
            }
        }
        csv.end_row();
    };
    write_row(sheet_.header);
    std::ranges::for_each(sheet_.rows, write_row);
    out << encode_text(text.view(), sheet_.dialect.format);
}

}  // namespace arbiter
