#pragma once

// The adjustments and marks files, in which staff may name a student by any of their ids.

#include <set>

#include "harness/config/config.hpp"
#include "harness/roster/standing.hpp"

namespace arbiter {

class StudentIndex {
public:
    void add(const std::string& id, const std::vector<std::string>& other_ids);

    // `place` is "file:line". Throws InputError for an unknown or ambiguous id.
    std::string find(const std::string& written, const std::string& place) const;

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
