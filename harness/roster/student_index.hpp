#pragma once

// Finds the student whom staff mean, by any of their ids.

#include <set>

#include "harness/roster/standing.hpp"

namespace arbiter {

class StudentIndex {
public:
    void add(const std::string& id, const std::vector<std::string>& other_ids);

    // `place` is "file:line" in `document`. An id that is nobody's or not unique is an InputError. In a
    // remembered file, which was right for its day, it is only a notice, and nothing is returned.
    std::optional<std::string> find(const std::string& written, const std::string& place,
                                    const Document& document, std::vector<std::string>& notices) const;

private:
    std::set<std::string> ids_;
    std::map<std::string, std::set<std::string>> exact_;
    std::map<std::string, std::set<std::string>> loose_;
};

}  // namespace arbiter
