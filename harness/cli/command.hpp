#pragma once

// A command is one file that describes it, declared here, and one line of the table in main.cpp.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace arbiter {

inline constexpr int exit_done = 0;
inline constexpr int exit_failure_found = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_judge_error = 3;

struct Option {
    std::string name;   // without the dashes
    std::string value;  // as help shows it, "DIR"; empty for a switch
    std::string help;
    bool repeatable = false;
};

struct Arguments {
    std::vector<std::string> operands;  // as many as the command names
    std::map<std::string, std::vector<std::string>> options;

    bool has(const std::string& name) const { return options.contains(name); }
    std::vector<std::string> values(const std::string& name) const;
    std::optional<std::string> value(const std::string& name) const;
    // Throws InputError unless it is a whole number in the range.
    std::optional<std::int64_t> integer(const std::string& name, std::int64_t least = 0,
                                        std::int64_t most = INT64_MAX) const;
};

struct Subcommand {
    std::string name;
    std::string summary;
    std::vector<std::string> operands;  // "CONFIG"
    std::vector<Option> options;
    std::string example;
    int (*run)(const Arguments&);  // returns the exit status
    std::string activity;          // said if it takes long, by a command that shows no progress
};

Subcommand grade_command();
Subcommand tournament_command();
Subcommand report_command();
Subcommand rate_command();
Subcommand check_command();
Subcommand verify_command();
Subcommand replay_command();
Subcommand play_command();
Subcommand solve_command();
Subcommand init_command();
Subcommand kit_command();
Subcommand gradescope_command();
Subcommand serve_command();
Subcommand backup_command();
Subcommand doctor_command();

// Throws InputError. Where --help is among the words, the operands are not checked.
Arguments parse_arguments(const Subcommand& command, const std::vector<std::string>& words);
std::string help_for(const Subcommand& command);

// arbiter(1), in roff.
std::string manual_page(const std::vector<Subcommand>& commands, std::string_view version);
std::string bash_completion(const std::vector<Subcommand>& commands);

}  // namespace arbiter
