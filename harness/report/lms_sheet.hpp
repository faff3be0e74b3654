#pragma once

// The sheet that an LMS imports: the instructor's own export, or a new one in the same form.

#include "harness/report/formats.hpp"
#include "harness/roster/roster.hpp"

namespace arbiter {

struct SheetStudent {
    std::string id;
    Origin origin;
    CourseStanding standing;
    Mark mark;
};

// The grades of an assignment, or a course's totals.
struct GradeList {
    std::string title;
    fs::path folder;  // that remembers earlier exports; empty if none does
    std::vector<SheetStudent> students;
    Documents documents;  // among them any roster
};

// `lms` is the name of one of these formats. Throws InputError.
void write_for_lms(const std::string& lms, GradeList grades, const Request& request, std::ostream& out);

// A column of the sheet that holds an assignment's grades.
struct GradeColumn {
    std::size_t place = 0;
    std::string title;
    std::string maximum;     // as written; empty if the sheet does not say
    bool is_capped = false;  // the LMS drops a grade above the maximum
};

class LmsSheet {
public:
    LmsSheet(GradeList grades, std::string lms);

    const std::string& title() const { return title_; }
    const std::vector<SheetStudent>& students() const { return students_; }
    std::string points() const;  // the assignment's
    bool has_export(RosterKind kind) const { return sheet_.kind == kind; }
    const Roster& sheet() const { return sheet_; }

    // In place of an export: a row for each student, with the cells that `cells_of` gives.
    void start_new_sheet(std::vector<std::string> headings,
                         const std::function<std::vector<std::string>(const SheetStudent&)>& cells_of);
    // The student's cell under one of these headings on the roster, of whatever kind that is.
    std::string from_roster(const SheetStudent& student, std::initializer_list<std::string_view> keys) const;
    void add_first_row(std::vector<std::string> cells);

    // The column asked for, else the one with the assignment's title.
    // Throws InputError where the one asked for is not there.
    std::optional<GradeColumn> choose(const std::vector<GradeColumn>& columns,
                                      const std::string& asked) const;
    GradeColumn add_column(std::size_t place, const std::string& heading);
    void set_cell(std::size_t row, std::size_t column, std::string text) {
        sheet_.rows.at(row).cells.at(column) = std::move(text);
    }

    // Fills in the column, and writes the rows that are to change, as the export was saved. Says on stderr
    // what needs a look.
    void write(GradeColumn column, const Request& request, std::ostream& out);

private:
    std::map<std::int64_t, std::string> fill(const GradeColumn& column);
    std::vector<std::size_t> needed_columns(const GradeColumn& column) const;
    void print(const GradeColumn& column, const Request& request, std::ostream& out) const;

    std::string lms_;
    fs::path folder_;
    std::string title_;
    std::string roster_digest_;
    std::vector<SheetStudent> students_;
    CsvRow roster_header_;
    std::map<std::int64_t, CsvRow> roster_rows_;  // by line
    Roster sheet_;
};

}  // namespace arbiter
