#pragma once

// Finds a language's real compiler or interpreter, and what a sandbox must expose for it to work.

#include "common/files.hpp"
#include "harness/config/language.hpp"

namespace arbiter {

// A sandboxed program's PATH.
inline constexpr std::string_view system_search_path = "/usr/local/bin:/usr/bin:/bin";

struct ToolchainStatus {
    std::string language;
    std::string path;     // the real tool, behind any shim
    std::string version;  // as the tool prints it
    std::string problem;  // empty if it works
    std::string remedy;
};

struct Toolchain {
    ToolchainStatus status;
    std::string bin;
    bool links_statically = false;
    std::map<std::string, std::string> programs;  // each command's first word, as an absolute path
    std::vector<std::string> installation;        // its files outside the system's folders
    std::vector<std::string> settings;            // what the language's `readable` matches
    std::string stamp;    // changes with the tool's file, the settings and anything that a program can import
    std::string lacking;  // says which of the config's libraries is not installed, or not as pinned
    std::vector<std::string> libraries;            // those that are, with their versions: "numpy 1.24.2"
    std::map<std::string, std::string> installed;  // the versions of all of Python's, by name in lower case
};

// Runs the tool outside any sandbox, but never on a student's files.
Toolchain probe_toolchain(const Language& language);

// Throws InputError unless programs can import all of the config's `libraries`, in the pinned versions.
// Returns the lines of Config::environment.
std::vector<std::string> require_libraries(const std::vector<Language>& languages);

// Every language that needs a tool.
std::vector<ToolchainStatus> survey_toolchains(const std::vector<Language>& languages);

// Whether it lies in the folders of programs and libraries that every sandbox exposes.
bool is_system_path(const fs::path& path);

}  // namespace arbiter
