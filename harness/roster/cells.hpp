#pragma once

// Ids, numbers and headings as spreadsheets leave them.

#include "common/csv.hpp"

namespace arbiter {

// Removes the marks that make a spreadsheet keep a cell as text: #007, '007 and ="007" are all 007.
std::string id_in(std::string_view cell);

// A key for comparing ids. It ignores letter case and number formatting: "01,234.00" is "1234".
std::string loose_id(std::string_view id);

// With a decimal point or comma. Empty if it is anything else.
std::optional<double> decimal_in(std::string_view cell);

// Says that "1,250" is 1.25 in some countries and 1250 in others. "1.250" is so only if 1250 is at most
// `most`. Empty for any other cell.
std::string ambiguity_in(std::string_view cell, double most);

// The columns that hold a student's ids, the likeliest first.
std::vector<std::size_t> id_columns(const CsvRow& header);

// Joins the first 30 items, and says how many more there are.
std::string list_some(std::vector<std::string> items);

}  // namespace arbiter
