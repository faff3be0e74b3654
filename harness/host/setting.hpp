#pragma once

// What the server is told, and what its worker makes of the config.

#include "harness/course/staff_files.hpp"
#include "harness/executor/executor.hpp"
#include "harness/store/out_folder.hpp"

namespace arbiter {

struct FinalsOrder {
    std::string stamp;  // to post them under
    std::string config_digest;

    FIELDS(stamp, config_digest)
};

struct WorkerOptions {
    std::string config;
    std::string out;
    std::vector<std::string> documents;  // which programs must not be able to read
    std::string sandbox;
    std::uint64_t seed = 0;
    ExecutorOptions executor;
    bool follows_crash = false;         // so it does not try again what has failed
    std::optional<FinalsOrder> finals;  // it is to make those, and no more

    FIELDS(config, out, documents, sandbox, seed, executor, follows_crash, finals)
};

inline const std::string own_program = "my program";
inline const std::string nobody_else = "nobody";

// All that pages need of the config.
struct Setting {
    Identity identity;
    std::string digest;         // of all that decides an attempt's result
    std::string config_digest;  // of its text
    std::string teams;
    Briefs tasks;           // of the whole assignment
    std::string statement;  // as HTML
    std::vector<Language> languages;
    std::vector<std::string> environment;
    std::string kit;  // as a zip; empty if students can have none
    bool has_ladder = false;
    std::vector<std::string> opponents;  // for a game by hand; none where there is no game
    int seats = 0;                       // in that game
    std::vector<std::string> warnings;
    std::vector<std::string> inputs;  // the files that it names

    FIELDS(identity, digest, config_digest, teams, tasks, statement, languages, environment, kit, has_ladder,
           opponents, seats, warnings, inputs)
};

// Also returns the part of the config that students may run, prepared. Throws InputError.
std::pair<Setting, Config> load_setting(const WorkerOptions& options);

// The first that has a tournament, and the first game. Null where there is none.
const Task* ladder_task(const Config& config);
const Task* game_task(const Config& config);

// Reads the adjustments that the course has. Throws InputError.
void read_rules(Course& course, const Briefs& tasks);

// A worker that has nothing to do leaves the course's progress under this name.
inline constexpr std::string_view idle_fact = "idle";
std::string progress_of(const Course& course);

// A digest of all that decides this attempt's result.
std::string rules_for(const Attempt& attempt, const Course& course, const Setting& setting);

}  // namespace arbiter
