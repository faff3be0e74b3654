// Grades and feedback as Canvas, Moodle and Brightspace import them.

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/lms_sheet.hpp"
#include "harness/report/zip_writer.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/matching.hpp"

namespace arbiter {
namespace {

std::optional<std::size_t> find_points_row(const Roster& sheet) {
    const auto row =
        std::ranges::find(sheet.rows, "Points Possible", [](const CsvRow& each) { return each.cell(0); });
    return row == sheet.rows.end() ? std::nullopt : std::optional(row - sheet.rows.begin());
}

// The assignments' columns. Canvas's own totals and columns of notes have neither an id nor points.
std::vector<GradeColumn> canvas_columns(const Roster& sheet) {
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

// "Assignment: The pile game (Real)"
std::vector<GradeColumn> moodle_columns(const CsvRow& header) {
    constexpr std::string_view suffix = " (Real)";
    std::vector<GradeColumn> columns;
    for (std::size_t place = 0; place < header.cells.size(); ++place) {
        std::string_view title = header.cell(place);
        if (title.ends_with(suffix) && !title.ends_with(" total (Real)")) {
            title.remove_suffix(suffix.size());
            const std::size_t colon = title.find(": ");
            columns.push_back(
                {place, std::string(title.substr(colon == std::string_view::npos ? 0 : colon + 2))});
        }
    }
    return columns;
}

// Moodle drops a number in such a column without a word.
void refuse_scale(const Roster& sheet, const GradeColumn& column) {
    const auto is_word = [](std::string_view cell) { return cell.size() > 1 && !decimal_in(cell); };
    if (is_word(column.maximum) ||
        std::ranges::any_of(sheet.rows, [&](const CsvRow& row) { return is_word(row.cell(column.place)); })) {
        throw InputError(
            "the column {} is graded by a scale, and Moodle would drop the scores; set the assignment's "
            "grade "
            "type to Point, and grade again with a new export as --roster",
            excerpt(sheet.header.cell(column.place), 200));
    }
}

GradeColumn make_moodle_worksheet(LmsSheet& sheet, double maximum) {
    say("No grading worksheet was given as --roster, so this one has English headings.");
    sheet.start_new_sheet({"Identifier", "Full name", "Grade", "Maximum grade", "Last modified (grade)"},
                          [&](const SheetStudent& student) {
                              return student.origin.layout != Layout::moodle
                                         ? std::vector<std::string>()
                                         : std::vector<std::string>{"Participant " + student.id,
                                                                    student.standing.name, "",
                                                                    format_decimal(maximum, 10), ""};
                          });
    return {.place = 2};
}

GradeColumn make_moodle_table(LmsSheet& sheet, const std::string& title) {
    say("Moodle's ids for these students are not known, so this is a table for Grades > Import, not a "
        "grading worksheet.");
    sheet.start_new_sheet({"Identifier", "Full name", "Email address"}, [&](const SheetStudent& student) {
        return std::vector{student.id, student.standing.name,
                           sheet.from_roster(student, {"emailaddress", "email"})};
    });
    return sheet.add_column(sheet.sheet().header.cells.size(), title);
}

// "The pile game Points Grade <Numeric MaxPoints:100 Weight:10>"
std::vector<GradeColumn> brightspace_columns(const CsvRow& header) {
    constexpr std::string_view label = "MaxPoints:";
    std::vector<GradeColumn> columns;
    for (std::size_t place = 0; place < header.cells.size(); ++place) {
        const std::string heading(header.cell(place));
        if (const std::size_t end = heading.find(" Points Grade"); end != std::string::npos) {
            const std::size_t found = heading.find(label, end);
            const std::string rest = found == std::string::npos ? "" : heading.substr(found + label.size());
            columns.push_back({place, heading.substr(0, end), rest.substr(0, rest.find_first_of(" >"))});
        }
    }
    return columns;
}

// The numbers in a download's names are Brightspace's internal ids, which its import does not accept.
void make_brightspace_sheet(LmsSheet& sheet) {
    sheet.start_new_sheet(
        {"OrgDefinedId", "Username", "End-of-Line Indicator"}, [&](const SheetStudent& student) {
            const std::string number =
                sheet.from_roster(student, {"studentid", "idnumber", "studentnumber", "sid", "id"});
            std::string user = sheet.from_roster(student, {"username", "login", "netid"});
            if (number.empty() && user.empty() && student.origin.layout != Layout::brightspace) {
                user = student.id;
            }
            return number.empty() && user.empty() ? std::vector<std::string>()
                                                  : std::vector<std::string>{number, user, "#"};
        });
    if (sheet.sheet().rows.empty()) {
        throw InputError(
            "Brightspace's import needs usernames or OrgDefinedIds, and its downloads have neither; "
            "grade again with the course's grade export, names included, as --roster");
    }
}

std::vector<std::string> canvas_cells(const LmsSheet& sheet, const SheetStudent& student) {
    // Canvas would take any other id that begins with a digit for one of its own users.
    const std::string own =
        student.origin.layout == Layout::canvas ? student.id : sheet.from_roster(student, {"canvasuserid"});
    const std::string number = sheet.from_roster(student, {"sisuserid", "studentid", "idnumber", "sid"});
    const std::string login = sheet.from_roster(student, {"sisloginid", "username", "login", "loginid"});
    const std::string other = own.empty() ? student.id : "";
    return std::vector<std::string>{student.standing.name.empty() ? student.id : student.standing.name,
                                    own.empty() && !is_digits(student.id.substr(0, 1)) ? student.id : own,
                                    number.empty() ? other : number, login.empty() ? other : login, ""};
}

// Canvas identifies an assignment by the number in "Title (123)", and creates one for an unknown title.
void fill_canvas(LmsSheet& sheet, const Request& request, std::ostream& out) {
    if (std::ranges::any_of(sheet.students(), [](const SheetStudent& student) {
            return student.origin.is_anonymous_canvas() && student.standing.roster_lines.empty();
        })) {
        throw InputError(std::string(anonymous_canvas_notice));
    }
    std::optional<GradeColumn> column;
    std::string heading = sheet.title();
    std::size_t place = 0;
    if (sheet.has_export(RosterKind::canvas)) {
        const std::vector<GradeColumn> columns = canvas_columns(sheet.sheet());
        column = sheet.choose(columns, request.column);
        const std::vector<std::string>& headings = sheet.sheet().header.cells;
        const auto totals = std::ranges::find_if(headings, [](const std::string& text) {
            return text.find("Current Score") != std::string::npos ||
                   text.find("Current Points") != std::string::npos;
        });
        place = columns.empty() ? totals - headings.begin() : columns.back().place + 1;
    } else {
        sheet.start_new_sheet({"Student", "ID", "SIS User ID", "SIS Login ID", "Section"},
                              [&](const SheetStudent& student) { return canvas_cells(sheet, student); });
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
    sheet.write(*column, request, out);
}

// An assignment's offline grading worksheet or, where the participants' ids are not known, a table for the
// course's gradebook import, in which the instructor picks the columns.
void fill_moodle(LmsSheet& sheet, const Request& request, std::ostream& out) {
    const Roster& own = sheet.sheet();
    const auto maximum = [&] {
        if (!request.out_of) {
            throw InputError(
                "Moodle has not said what this assignment is out of there; give that as --out-of, as in "
                "--out-of 100, or grade again with its grading worksheet as --roster");
        }
        return *request.out_of;
    };
    GradeColumn column;
    if (sheet.has_export(RosterKind::moodle_worksheet)) {
        column = {.place = *own.maximum_column - 1,
                  .maximum = std::string(own.rows.front().cell(*own.maximum_column))};
    } else if (sheet.has_export(RosterKind::moodle_gradebook)) {
        const std::optional<GradeColumn> chosen = sheet.choose(moodle_columns(own.header), request.column);
        column = chosen ? *chosen : sheet.add_column(own.header.cells.size(), sheet.title());
        if (chosen) {
            refuse_scale(own, column);
            column.maximum = format_decimal(maximum(), 10);
        }
    } else if (std::ranges::any_of(sheet.students(), [](const SheetStudent& student) {
                   return student.origin.layout == Layout::moodle;
               })) {
        column = make_moodle_worksheet(sheet, maximum());
    } else {
        column = make_moodle_table(sheet, request.column.empty() ? "Grade" : request.column);
    }
    refuse_scale(own, column);
    column.is_capped = true;
    sheet.write(column, request, out);
    if (own.maximum_column || column_headed(own.header, {"lastmodified(grade)"})) {
        say("Moodle skips a student whose grade has changed since the worksheet was downloaded, even by an "
            "earlier import. "
            "For a regrade, give a new worksheet as --roster, or tick \"Allow updating records that have "
            "been modified more "
            "recently in Moodle than in the spreadsheet\".");
    }
}

// Brightspace identifies a student by OrgDefinedId or Username.
void fill_brightspace(LmsSheet& sheet, const Request& request, std::ostream& out) {
    std::optional<GradeColumn> column;
    if (sheet.has_export(RosterKind::brightspace)) {
        column = sheet.choose(brightspace_columns(sheet.sheet().header), request.column);
    } else {
        make_brightspace_sheet(sheet);
    }
    if (!column) {
        const CsvRow& header = sheet.sheet().header;
        column =
            sheet.add_column(column_headed(header, {"endoflineindicator"}).value_or(header.cells.size()),
                             (request.column.empty() ? sheet.title() : request.column) + " Points Grade");
    }
    sheet.write(*column, request, out);
}

GradeList grades_in(const Gradebook& gradebook) {
    GradeList grades{gradebook.run().title, gradebook.folder(), {}, load_documents(gradebook.record())};
    for (const std::string& id : gradebook.ids()) {
        StudentResult student = gradebook.student(id);
        grades.students.push_back(
            {id, std::move(student.submission.origin), std::move(student.standing), student.mark});
    }
    return grades;
}

}  // namespace

void write_for_lms(const std::string& lms, GradeList grades, const Request& request, std::ostream& out) {
    const std::map<std::string, decltype(&fill_canvas)> fills{
        {"canvas", fill_canvas}, {"moodle", fill_moodle}, {"brightspace", fill_brightspace}};
    if (!fills.contains(lms)) {
        throw InputError("the format {} is unknown; use canvas, moodle or brightspace", excerpt(lms));
    }
    LmsSheet sheet(std::move(grades), lms);
    fills.at(lms)(sheet, request, out);
}

void write_canvas(const Gradebook& gradebook, const Request& request, std::ostream& out) {
    write_for_lms("canvas", grades_in(gradebook), request, out);
}

void write_moodle(const Gradebook& gradebook, const Request& request, std::ostream& out) {
    write_for_lms("moodle", grades_in(gradebook), request, out);
}

void write_brightspace(const Gradebook& gradebook, const Request& request, std::ostream& out) {
    write_for_lms("brightspace", grades_in(gradebook), request, out);
}

// Each student's feedback, under the file name by which their LMS hands it back.
void write_feedback_zip(const Gradebook& gradebook, std::ostream& out) {
    ZipWriter zip(out);
    std::vector<std::string> unplaced;
    std::set<std::string> prefixes;
    for (const std::string& id : gradebook.ids()) {
        StudentResult student = gradebook.student(id);
        const Origin origin = student.submission.origin;
        const bool takes_uploads = origin.layout == Layout::canvas || origin.layout == Layout::moodle ||
                                   origin.layout == Layout::brightspace;
        const std::string prefix =
            origin.feedback_prefix.empty() ? file_stem(id) + "/" : origin.feedback_prefix;
        if (takes_uploads && origin.feedback_prefix.empty()) {
            unplaced.push_back(with_name(id, student.standing.name));
        } else if (!student.standing.absent && prefixes.insert(prefix).second) {
            // The LMS gives a file under a group's name to every member, so it holds no one's own
            // adjustments.
            if (!origin.member.empty() && folded_name(prefix).starts_with(folded_name(origin.team))) {
                student.standing = {.name = origin.team};
                student.mark = student.automatic;
            }
            const FeedbackFiles files = feedback_files(gradebook, student);
            // Canvas shows it under the name of the student's own file, where a page would not open.
            prefix.ends_with('_') ? zip.add(prefix + "feedback.txt", files.text)
                                  : zip.add(prefix + "feedback.html", files.html);
        }
    }
    zip.finish();
    if (!unplaced.empty()) {
        say("Not in the zip of feedback, as there is no file of theirs to answer: " + list_some(unplaced) +
            ".");
    }
}

}  // namespace arbiter
