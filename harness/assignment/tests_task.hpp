#pragma once

// What a tests task's command and files say about it.

#include "harness/assignment/task.hpp"

namespace arbiter {

bool runs_python(const TestsTask& task);

// Nothing unless the command is pytest.
std::optional<std::vector<std::string>> pytest_arguments(const TestsTask& task);

// Whether the support seems to give a test one of Gradescope's visibilities that hide it.
bool hides_tests(const TestsTask& task);

// Whether one of the task's `files` is this file's own name, with no wildcard.
bool is_asked_for(const Task& task, const std::string& file);

}  // namespace arbiter
