#pragma once

// An import must not undo what staff have entered since the last one, so it holds only the grades that
// changed.

#include <map>

#include "common/fields.hpp"
#include "common/files.hpp"

namespace arbiter {

using Grades = std::map<std::string, std::string>;  // by id

struct Export {
    std::string roster_digest;
    Grades grades;

    bool operator==(const Export&) const = default;
    FIELDS(roster_digest, grades)
};

// Returns the last export to this column that differed from this one, so that exporting twice gives the same.
// A folder that cannot be written remembers nothing more.
Export note_export(const fs::path& folder, const std::string& column, const Export& now);

}  // namespace arbiter
