#pragma once

// A config file as plain values, with every default filled in.

#include "common/config_keys.hpp"
#include "common/files.hpp"
#include "harness/assignment/task.hpp"
#include "harness/config/language.hpp"

namespace arbiter {

struct Config {
    fs::path path;
    std::string text;  // the file, as UTF-8
    std::string title;
    std::string secret;          // seeds what grading draws
    std::string teams;           // the roster's column of teams, or "none"; empty where it does not say
    bool reviews_doubts = true;  // a program that we may have run wrongly gets no score
    std::vector<Task> tasks;
    std::vector<Language> languages;  // the shipped ones, changed and extended by the config
    // The versions found, a line for each language that has `libraries`: "python 3.11.2: numpy 1.24.2".
    std::vector<std::string> environment;
    Limits build_limits;
    YamlNode root;
    std::map<std::string, ConfigMap> players;  // the staff's, by name
    std::vector<fs::path> inputs;              // the files and folders that it names
    std::vector<fs::path> open_inputs;         // those of them that a kit or a sandbox may hold
    std::vector<fs::path> staff_commands;      // the installed programs that staff's players run
    std::vector<std::string> warnings;         // "file:line: ..."
    std::uint64_t seed = 0;                    // that it was prepared with
};

// Reads and checks the file alone: it opens no file that the config names, and runs nothing. The result lacks
// its starts, cases and staff programs until it is prepared. Throws InputError: "file:line: what is wrong".
Config parse_config(const fs::path& path);
// As if the file held this text.
Config parse_config(const fs::path& path, const std::string& text);

// A task's `files`, or a student's in the adjustments.
std::vector<std::string> read_globs(const YamlNode& files);
// Every task's `files`.
std::vector<std::string> globs_of(const Config& config);

// Every key that a config may have.
std::vector<ConfigKey> config_keys();
// Those keys as a JSON schema, for editors.
std::string config_schema();

}  // namespace arbiter
