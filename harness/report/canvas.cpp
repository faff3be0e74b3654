// Canvas's gradebook import. It knows an assignment by the number in "Title (123)", and makes a new one for a
// title that it does not know.

#include <algorithm>

#include "common/text.hpp"
#include "harness/report/lms_sheet.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {
namespace {

std::optional<std::size_t> find_points_row(const Roster& sheet) {
    const auto row =
        std::ranges::find(sheet.rows, "Points Possible", [](const CsvRow& each) { return each.cell(0); });
    return row == sheet.rows.end() ? std::nullopt : std::optional(row - sheet.rows.begin());
}

// Up to the totals that Canvas works out itself. Columns of notes stand among them, but have no points.
std::vector<GradeColumn> assignments_in(const Roster& sheet) {
    std::vector<GradeColumn> columns;
    const std::optional<std::size_t> points = find_points_row(sheet);
    for (std::size_t place = *column_headed(sheet.header, {"section"}) + 1; place < sheet.header.cells.size();
         ++place) {
        const std::string heading(sheet.header.cell(place));
        const std::size_t open = heading.rfind(" (");
        const bool has_id = open != std::string::npos && heading.ends_with(')') &&
                            is_digits(heading.substr(open + 2, heading.size() - open - 3));
        const std::string maximum(points ? sheet.rows[*points].cell(place) : "");
        if (has_id || decimal_in(maximum)) {
            columns.push_back({place, heading.substr(0, has_id ? open : heading.size()), maximum});
        }
    }
    return columns;
}

}  // namespace

void write_canvas(const Gradebook& gradebook, const Request& request, std::ostream& out) {
    LmsSheet sheet(gradebook);
    std::optional<GradeColumn> column;
    std::string heading = gradebook.run().title;
    std::size_t place = 0;
    if (sheet.has_export(RosterKind::canvas)) {
        const std::vector<GradeColumn> columns = assignments_in(sheet.sheet());
        column = sheet.choose(columns, request.column);
        const std::vector<std::string>& headings = sheet.sheet().header.cells;
        const auto totals = std::ranges::find_if(headings, [](const std::string& text) {
            return text.find("Current Score") != std::string::npos ||
                   text.find("Current Points") != std::string::npos;
        });
        place = columns.empty() ? totals - headings.begin() : columns.back().place + 1;
    } else {
        sheet.start_anew(
            {"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}, [&](const SheetStudent& student) {
                // Canvas would take any other id that begins with a digit for one of its own users.
                const bool is_own = student.origin.layout == Layout::canvas;
                const std::string number =
                    sheet.from_roster(student, {"sisuserid", "studentid", "idnumber", "sid"});
                const std::string login = sheet.from_roster(student, {"sisloginid", "username", "login"});
                const std::string other = is_own ? "" : student.id;
                return std::vector<std::string>{
                    student.standing.name.empty() ? student.id : student.standing.name,
                    is_own || !is_digits(student.id.substr(0, 1)) ? student.id : "",
                    number.empty() ? other : number, login.empty() ? other : login, ""};
            });
        heading = request.column.empty() ? heading : request.column;
        place = sheet.sheet().header.cells.size();
    }
    if (!column) {
        if (!find_points_row(sheet.sheet())) {
            sheet.add_first_row({"Points Possible"});
        }
        column = sheet.add_column(place, heading);
        sheet.set_cell(*find_points_row(sheet.sheet()), place, sheet.points());
    }
    sheet.write(*column, out);
}

}  // namespace arbiter
