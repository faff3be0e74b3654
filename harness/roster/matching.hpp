#pragma once

// Joins submissions to the students on a roster, one to one. An ambiguous match is reported, not guessed.

#include "harness/intake/submission.hpp"
#include "harness/roster/roster.hpp"

namespace arbiter {

struct Matching {
    std::map<std::string, std::size_t> students;  // each submission's index in Roster::students, by its id
    std::map<std::size_t, std::string> doubts;    // why a student without a submission may have one
    std::size_t id_column = 0;                    // the index in RosterStudent::ids that matched most often
    std::vector<std::string> notices;
};

Matching match(const Roster& roster, const std::vector<Submission>& submissions);

// "101 (Ada Example)"
std::string with_name(const std::string& id, const std::string& name);

}  // namespace arbiter
