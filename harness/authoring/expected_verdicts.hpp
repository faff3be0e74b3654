#pragma once

// What a sample program is meant to get, as a comment in its source declares it:
//
//     // expect: every-n=pass proof=outplayed

#include <set>

#include "harness/grading/gradebook.hpp"

namespace arbiter {

// One word of a declaration. Taken together, its suites must show nothing but the allowed outcomes.
struct Expectation {
    std::string scope;             // as written; empty for the suites that no word names
    std::set<std::string> suites;  // "task/suite"
    std::set<std::string> allowed;
    std::set<std::string> required;  // one of these must be among them, if there are any
};

struct Declaration {
    std::string text;
    std::vector<Expectation> expectations;  // every suite is in exactly one
};

// Throws InputError, naming the file and the line, unless the sample has exactly one valid declaration.
Declaration read_declaration(const Submission& sample, const std::vector<Task>& tasks);

// What the name of a folder in a Kattis package's submissions/ says of the programs in it, if it is such a
// name.
std::optional<Declaration> kattis_declaration(const std::string& folder, const std::vector<Task>& tasks);

// A sentence for each expectation that the sample's results do not meet.
std::vector<std::string> find_mismatches(const Declaration& declaration, const StudentResult& sample);

// The names of the failing verdicts in a suite, or of its status where it was not played. Waiting for a mark
// from staff or from a tournament is no failure.
std::set<std::string> failures_in(const SuiteResult& suite);

}  // namespace arbiter
