#pragma once

// A submission's files, sorted for one task into source, executables and data.

#include "harness/compile/source/outline.hpp"
#include "harness/config/config.hpp"
#include "harness/intake/globs.hpp"
#include "harness/intake/submission.hpp"

namespace arbiter {

inline constexpr Bytes most_source = 16 * mebibyte;

struct DataFile {
    std::string name;
    Bytes size = 0;
    bool is_picked = true;
    bool needs_naming = false;  // it is seldom data, so the source must have its name in quotes
};

struct Contents {
    std::vector<SourceFile> sources;
    std::vector<std::string> executables;  // picked ELF programs and #! scripts
    std::vector<DataFile> data;
    std::vector<std::string> jars;
    std::vector<std::string> unrun;     // picked build files, scripts, and source that no language takes
    std::vector<std::string> picked;    // every file that the task's `files` match
    Files support;                      // the task's, under their names beside the student's files
    std::vector<std::string> replaced;  // the student's copies of those
    bool has_too_much_source = false;
};

Contents read_contents(const Submission& submission, const Task& task,
                       const std::vector<Language>& languages);

SourceFile read_source(const Submission& submission, const std::string& name, const Language& language);

// Nothing for a file that is no source.
std::optional<SourceFile> supplied_source(const std::string& name, const std::string& bytes,
                                          const std::vector<Language>& languages);

// By its name: source in a language that is not set up, a notebook, or a build's instructions.
bool may_be_program(const std::string& file);

// Whether a sandbox has this program, by its name or its path.
bool is_installed(const std::string& program);

// The first bytes of a file.
std::string read_head(const fs::path& path);

// The language whose interpreter a #! line names, so that the script gets its toolchain and allowances.
const Language* language_of_script(std::string_view head, const std::vector<Language>& languages);

// Why this machine cannot run the ELF program or #! script that begins with `head`, if it cannot.
std::optional<std::string> why_unrunnable(std::string_view head);

}  // namespace arbiter
