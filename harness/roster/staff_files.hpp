#pragma once

// The adjustments and marks files, in which staff may name a student by any of their ids.

#include <set>

#include "harness/config/config.hpp"
#include "harness/roster/standing.hpp"

namespace arbiter {

// Throws InputError. A file remembered from an earlier run gets a notice instead, since the class or the
// config may have changed since then.
void reject_entry(const Document& document, const std::string& problem, std::vector<std::string>& notices);

class StudentIndex {
public:
    void add(const std::string& id, const std::vector<std::string>& other_ids);

    // `place` is "file:line" in `document`. An unknown or ambiguous id goes to reject_entry.
    std::optional<std::string> find(const std::string& written, const std::string& place,
                                    const Document& document, std::vector<std::string>& notices) const;

private:
    std::set<std::string> ids_;
    std::map<std::string, std::set<std::string>> exact_;
    std::map<std::string, std::set<std::string>> loose_;
};

// These read a file into the standings, which must hold every student in `student_index` and say when each
// handed in. They throw InputError: "file:line: what is wrong".
void apply_adjustments(const Document& document, double max_score, const StudentIndex& student_index,
                       Enrolment& enrolment);
void apply_marks(const Document& document, const std::vector<Task>& tasks, const StudentIndex& student_index,
                 Enrolment& enrolment);

}  // namespace arbiter
