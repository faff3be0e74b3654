#pragma once

// The list of a class: an LMS's gradebook export, or any table with ids or names.

#include "common/csv.hpp"
#include "harness/intake/submission.hpp"
#include "harness/roster/document.hpp"

namespace arbiter {

enum class RosterKind { plain, canvas, moodle_worksheet, moodle_gradebook, brightspace };

struct RosterStudent {
    std::vector<std::int64_t> lines;  // several, where the student is listed again
    std::vector<std::string> ids;     // one for each column of ids, so some may be empty
    std::string name;
    std::string link;   // the id of their submission, where staff have given it
    std::string group;  // empty if they are in none
    std::string doubt;  // why the roster itself suggests that they handed in

    // From Moodle's worksheet, as format_timestamp writes them.
    std::string submitted;
    std::string granted;
    std::string unread_date;
    bool late = false;

    // Stays the same when the rows are sorted or more are added.
    std::string identity() const;
};

struct Roster {
    RosterKind kind = RosterKind::plain;
    CsvDialect dialect;
    CsvRow header;
    std::vector<CsvRow> rows;  // all below the header that are not empty
    std::optional<std::size_t> link_column;
    std::optional<std::size_t> group_column;
    bool has_teams = false;                     // the config says that its groups are teams
    std::optional<std::size_t> maximum_column;  // of Moodle's worksheet, which has the grade just before it
    std::vector<std::size_t> id_columns;
    std::vector<std::size_t> name_columns;
    std::vector<RosterStudent> students;
    std::vector<std::string> notices;
};

inline constexpr std::string_view link_heading = "Arbiter ID";

// If no known id column holds any of the submissions' ids, a column that holds most of them is used. In the
// same way, the names in a download show the column of groups in Moodle's worksheet. `teams` is the
// config's. Throws InputError: "file:line: what is wrong".
Roster read_roster(const Document& document, const std::vector<Submission>& submissions = {},
                   const std::string& teams = "");

}  // namespace arbiter
