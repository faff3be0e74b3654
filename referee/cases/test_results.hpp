#pragma once

// Reads what a course's tests wrote: JUnit XML, or Gradescope's JSON.

#include <stdexcept>

#include "referee/protocol/record.hpp"

namespace arbiter {

// Its words name no test, since any may be secret.
class BadResults : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct TestResults {
    TestRun run;
    // The errors that stand in place of an unknown number of tests, as when a file of them cannot be
    // imported.
    std::vector<std::string> gaps;
    bool shows_output = true;
};

// Both throw BadResults. `planned` has the names of the tests that were to run, where they are known.
TestResults read_junit(const std::string& text, const std::vector<std::string>& planned);
TestResults read_gradescope(const std::string& text, double points);

}  // namespace arbiter
