#pragma once

// What reports say about one student, beside the scores.

#include "harness/grading/gradebook.hpp"

namespace arbiter {

inline constexpr std::string_view correct_but_slow = "correct, but slow";

// One printable line: why the submission has no score or less than full marks. Empty if all is well.
std::string headline(const StudentResult& student);

// What needs a look and what crashed, with its task, in words that are the same for every student with that
// cause.
std::vector<std::string> troubles_of(const StudentResult& student);

class SharedTroubles {
public:
    void add(const std::string& id, const std::vector<std::string>& troubles);
    // A sentence for each cause that several students have.
    std::vector<std::string> lines() const;

private:
    std::map<std::string, std::vector<std::string>> ids_;
};

// The automatic score where the final one differs, and what staff or lateness did to it.
std::vector<std::string> adjustments_of(const StudentResult& student);

// The headline, and in brackets what else staff should know: proofs, close calls, warnings.
std::string notes_on(const StudentResult& student, const RunInfo& run);

// A proof's statement and remarks, and whether the program is correct but slow: one line each.
std::vector<std::string> remarks_on(const StudentResult& student, const SuiteResult& suite);

// "columns=7 rows=6"
std::string describe_rules(const Rules& rules);

// Lateness, an extension and an override, each in a phrase that the student may read too.
std::vector<std::string> describe_adjustments(const CourseStanding& standing);

// Staff's reasons: for this student's adjustments, and for the late policy.
std::string reasons_in(const CourseStanding& standing);

// For staff alone: what the roster says, and who handed in the same source.
std::vector<std::string> staff_flags(const CourseStanding& standing);

}  // namespace arbiter
