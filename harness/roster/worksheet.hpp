#pragma once

// Moodle's grading worksheet. Its headings are translated, so where they are not English, a column is known
// by its cells and its place.

#include "harness/roster/roster.hpp"

namespace arbiter {

inline constexpr std::size_t narrowest_worksheet = 5;

// "Maximum grade", or the "Scale" that takes its place. Empty if the roster is no worksheet.
std::optional<std::size_t> find_maximum_column(const Roster& roster);

struct WorksheetColumns {
    std::optional<std::size_t> status;
    std::optional<std::size_t> due;
    std::optional<std::size_t> submitted;
    std::optional<std::size_t> graded;  // "Last modified (grade)"; feedback comes after it
};

WorksheetColumns worksheet_columns(const Roster& roster);

// Puts the participant's number first among the ids, and reads the dates.
void read_worksheet_cells(const WorksheetColumns& columns, const CsvRow& row, RosterStudent& student);

}  // namespace arbiter
