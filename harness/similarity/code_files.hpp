#pragma once

// Which of a submission's files are compared, and the text whose lines are counted.

#include <functional>
#include <optional>

#include "harness/store/inputs.hpp"

namespace arbiter {

struct CodeFile {
    std::string name;
    Syntax syntax = Syntax::plain;
};

// Nothing for a file that is neither source, a header nor a notebook.
std::optional<Syntax> syntax_of_file(const std::string& name, const std::vector<Language>& languages);

// Of a notebook, its cells of code and then the modules that it writes.
std::string code_in(const std::string& name, const std::string& bytes);

// Throws InputError if the file is gone.
std::string read_code(const fs::path& folder, const std::string& name);

// Those that the program is made from. Where the record does not name them, all that it could be made from.
std::vector<CodeFile> code_files(const Submission& submission, const Task& task, const Candidate& candidate,
                                 const std::vector<Language>& languages);

}  // namespace arbiter
