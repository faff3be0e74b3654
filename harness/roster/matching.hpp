#pragma once

// Joins submissions to the students on a roster, one to one. An ambiguous match is reported, not guessed.

#include <set>

#include "harness/roster/roster.hpp"

namespace arbiter {

struct Matching {
    std::map<std::string, std::size_t> students;  // each submission's index in Roster::students, by its id
    std::map<std::size_t, std::string> doubts;    // why a student without a submission may have one
    std::size_t id_column = 0;                    // the index in RosterStudent::ids that matched most often
    bool ids_agree = false;                       // most submissions were joined by an id
    // Hand-ins under a group's name, by id. Each fits several groups if those are spelt nearly alike.
    std::map<std::string, std::set<std::string>> groups;
    std::vector<std::string> notices;
};

Matching match(const Roster& roster, const std::vector<Submission>& submissions);

// The name that an LMS gave it, or else the name of its file or folder.
const std::string& name_on(const Submission& submission);

// Whether `written` has two words of the name, or its only one, however they are run together.
bool holds_name(const std::string& written, const std::string& name);

// For a student with no hand-in of their own: the id in that column, else any id, else the name.
std::string id_for(const RosterStudent& student, std::size_t column,
                   const std::function<bool(const std::string&)>& is_taken);

// "101 (Ada Example)"
std::string with_name(const std::string& id, const std::string& name);

}  // namespace arbiter
