#include "harness/roster/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/worksheet.hpp"

namespace arbiter {
namespace {

std::vector<std::size_t> name_columns(const CsvRow& header) {
    const auto whole = column_headed(header, {"fullname", "studentname", "name", "student",
                                              "vollständigername", "nomcomplet", "nombrecompleto"});
    const auto first =
        column_headed(header, {"firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre"});
    const auto last = column_headed(
        header, {"lastname", "surname", "familyname", "last", "nachname", "nom", "apellidos", "apellido(s)"});
    std::vector<std::size_t> columns;
    // Beside a column of first names, "Name" means the surname.
    const bool is_split = first && (last || (whole && heading_key(header.cell(*whole)) == "name"));
    for (const auto& column :
         is_split || !whole ? std::vector{first, last ? last : whole} : std::vector{whole}) {
        if (column) {
            columns.push_back(*column);
        }
    }
    return columns;
}

RosterKind kind_of(const Roster& roster) {
    const auto has = [&](HeadingKeys keys) { return column_headed(roster.header, keys).has_value(); };
    if (roster.maximum_column) {
        return RosterKind::moodle_worksheet;
    }
    if (column_headed(roster.header, {"student", "lastname"}) == 0 && has({"id"}) && has({"section"})) {
        return RosterKind::canvas;
    }
    if (has({"orgdefinedid", "endoflineindicator"})) {
        return RosterKind::brightspace;
    }
    return has({"lastdownloadedfromthiscourse", "coursetotal(real)"}) ? RosterKind::moodle_gradebook
                                                                      : RosterKind::plain;
}

// A title may hold the word "Name", so a row with an id's heading is looked for first.
Roster read_table(const Document& document) {
    const std::string name = printable(document.path);
    const std::vector<CsvReader::IsHeader> tests{
        [](const CsvRow& row) { return !id_columns(row).empty(); },
        [](const CsvRow& row) { return !name_columns(row).empty(); },
        [](const CsvRow& row) { return !row.cell(0).empty() && !row.cell(narrowest_worksheet - 1).empty(); }};
    for (const CsvReader::IsHeader& is_header : tests) {
        CsvReader reader(document.content, name, is_header);
        if (!reader.header()) {
            continue;
        }
        Roster roster{.dialect = reader.dialect(), .header = *reader.header()};
        for (CsvRow row; reader.next(row);) {
            if (row.cells != roster.header.cells) {
                roster.rows.push_back(row);
            }
        }
        roster.maximum_column = roster.rows.empty() ? std::nullopt : find_maximum_column(roster);
        if (roster.maximum_column || &is_header != &tests.back()) {
            roster.kind = kind_of(roster);
            roster.link_column = column_headed(roster.header, {heading_key(link_heading)});
            return roster;
        }
    }
    throw InputError(
        name + ": no row has a heading such as ID, Username, Email or Name; add one above the students");
}

std::vector<std::size_t> choose_id_columns(const Roster& roster, const std::vector<Submission>& submissions,
                                           std::optional<std::size_t> groups) {
    std::set<std::string> wanted;
    std::ranges::transform(submissions, std::inserter(wanted, wanted.end()), loose_id, &Submission::id);
    const auto found_in = [&](std::size_t column) {
        std::set<std::string> found;
        for (const CsvRow& row : roster.rows) {
            if (std::string id = loose_id(id_in(row.cell(column))); wanted.contains(id)) {
                found.insert(std::move(id));
            }
        }
        return found.size();
    };
    std::vector<std::size_t> columns = id_columns(roster.header);
    if (roster.kind == RosterKind::moodle_worksheet) {
        std::erase(columns, 0);
        columns.insert(columns.begin(), 0);
    }
    if (roster.kind != RosterKind::plain || std::ranges::any_of(columns, found_in)) {
        return columns;
    }
    for (std::size_t column = 0; column < roster.header.cells.size(); ++column) {
        if (column != roster.link_column && column != groups && 2 * found_in(column) > wanted.size()) {
            columns.insert(columns.begin(), column);
            break;
        }
    }
    return columns;
}

std::optional<std::size_t> choose_group_column(const Roster& roster,
                                               const std::vector<Submission>& submissions) {
    const auto headed = column_headed(roster.header, {"group", "groupname", "team", "teamname"});
    if (headed || !roster.maximum_column) {
        return headed;
    }
    std::set<std::string> names;
    for (const Submission& submission : submissions) {
        names.insert(
            folded_name(submission.origin.member.empty() ? submission.origin.name : submission.origin.team));
    }
    names.erase("");
    for (std::size_t column = 2; column + 1 < *roster.maximum_column; ++column) {
        if (std::ranges::any_of(roster.rows, [&](const CsvRow& row) {
                return names.contains(folded_name(row.cell(column)));
            })) {
            return column;
        }
    }
    return std::nullopt;
}

// Staff write a dash or the like for a student who is in no group, and two such are no team. Moodle writes a
// sentence.
bool is_group(std::string_view cell) {
    static const std::set<std::string> none{
        "",           "0",          "na",     "no",           "none",
        "null",       "nogroup",    "noteam", "solo",         "alone",
        "individual", "unassigned", "tbd",    "defaultgroup", "notamemberofanygroup"};
    const bool is_sentence = cell.ends_with("。") || (cell.ends_with('.') && split_words(cell).size() > 4);
    return !is_sentence && !none.contains(folded_name(cell));
}

std::optional<std::size_t> column_of_teams(const Roster& roster, const Document& document,
                                           const std::string& teams) {
    const auto column = column_headed(roster.header, {heading_key(teams)});
    if (!column) {
        throw InputError("{}:{}: the config's \"teams\" is {}, but there is no such column; {}",
                         printable(document.path), roster.header.line, excerpt(teams),
                         did_you_mean(teams, roster.header.cells, "add it, or give \"teams: none\""));
    }
    return column;
}

// "1.23457E+11" is all that a spreadsheet keeps of a long number.
bool is_rounded(const std::string& id) {
    const std::size_t exponent = lower_case(id).find("e+");
    return exponent != std::string::npos && decimal_in(id.substr(0, exponent)) &&
           is_digits(id.substr(exponent + 2));
}

// False for Canvas's rows such as "Points Possible", and for a row of totals.
bool is_student(const Roster& roster, const RosterStudent& student) {
    const auto id = std::ranges::find_if_not(student.ids, &std::string::empty);
    if (roster.kind == RosterKind::canvas) {
        return !student.ids.front().empty();
    }
    const std::vector<std::string> words =
        folded_words((id == student.ids.end() ? "" : *id) + " " + student.name);
    const bool is_total =
        !words.empty() && words[0] == "total" && (words.size() == 1 || is_digits(words.back()));
    return !words.empty() && !is_total;
}

}  // namespace

std::string RosterStudent::identity() const {
    return join(ids, "\n") + "\n" + name;
}

Roster read_roster(const Document& document, const std::vector<Submission>& submissions,
                   const std::string& teams) {
    Roster roster = read_table(document);
    roster.has_teams = !teams.empty() && lower_case(teams) != "none";
    const std::optional<std::size_t> groups = roster.group_column =
        roster.has_teams ? column_of_teams(roster, document, teams)
        : teams.empty()  ? choose_group_column(roster, submissions)
                         : std::nullopt;
    const std::vector<std::size_t>& ids = roster.id_columns = choose_id_columns(roster, submissions, groups);
    std::vector<std::size_t>& names = roster.name_columns = name_columns(roster.header);
    if (names.empty() && roster.maximum_column > 3) {
        names = {1};
    }
    const WorksheetColumns worksheet = roster.maximum_column ? worksheet_columns(roster) : WorksheetColumns();
    std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, std::size_t> listed;
    std::map<std::vector<std::string>, std::string> spellings;  // the first of each group's
    for (const CsvRow& row : roster.rows) {
        RosterStudent student{.lines = {row.line}};
        student.ids = mapped(ids, [&](std::size_t at) { return id_in(row.cell(at)); });
        const auto name = mapped(names, [&](std::size_t at) { return std::string(row.cell(at)); });
        student.name = printable(join(split_words(join(name, " ")), " "));
        student.link = roster.link_column ? id_in(row.cell(*roster.link_column)) : "";
        student.group = groups && is_group(row.cell(*groups)) ? clean_name(row.cell(*groups)) : "";
        if (const auto words = folded_words(student.group); !words.empty()) {
            student.group = spellings.emplace(words, student.group).first->second;
        }
        if (roster.maximum_column) {
            read_worksheet_cells(worksheet, row, student);
        }
        if (!is_student(roster, student)) {
            continue;
        }
        if (!student.ids.empty() && is_rounded(student.ids.front())) {
            throw InputError("{}:{}: a spreadsheet has rounded the id {}; save that column as text",
                             printable(document.path), row.line, excerpt(student.ids.front()));
        }
        // Without an id, two rows of one name are two people.
        const bool has_id = !std::ranges::all_of(student.ids, &std::string::empty);
        const auto [earlier, is_new] =
            listed.emplace(std::pair(student.ids, folded_words(student.name)), roster.students.size());
        if (is_new || !has_id) {
            roster.students.push_back(std::move(student));
            continue;
        }
        RosterStudent& listed_before = roster.students[earlier->second];
        if (listed_before.group != student.group) {
            listed_before.group.clear();
            listed_before.doubt = "the roster puts them in two groups";
        }
        std::vector<std::int64_t>& lines = listed_before.lines;
        lines.push_back(row.line);
        roster.notices.push_back(fmt::format("Duplicate on the roster: line {} repeats line {} ({}).",
                                             row.line, lines.front(),
                                             trim(printable(student.ids.front()) + " " + student.name)));
    }
    if (roster.students.empty()) {
        throw InputError("{}:{}: no student is listed below these headings", printable(document.path),
                         roster.header.line);
    }
    return roster;
}

}  // namespace arbiter
