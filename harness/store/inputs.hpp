#pragma once

// What a run was given: the assignment, the class and its programs. Callers make the transactions.

#include "harness/assignment/tournament.hpp"
#include "harness/compile/builder.hpp"
#include "harness/store/database.hpp"

namespace arbiter {

struct RunInfo {
    std::string title;
    std::string config_path;
    std::string config_text;
    std::uint64_t seed = 0;  // as it was given
    // What games are drawn from. A record from before there were secret draws has none, and goes by `seed`.
    std::optional<std::uint64_t> draws;
    std::string made_secret;  // for a config that has none
    std::string sandbox;
    std::vector<std::string> layers;
    std::vector<std::string> warnings;
    std::vector<Task> tasks;
    bool finished = false;  // the last run came to its end
    bool reviews_doubts = false;

    FIELDS(title, config_path, config_text, seed, sandbox, layers, warnings, finished, reviews_doubts, draws,
           made_secret)
};

// One task's program from one submission.
struct ProgramEntry {
    Candidate candidate;
    std::string sandbox;  // the mode that it is played in
    std::string config;   // a hash of the config that it was picked under
    std::string error;    // a judge error in its build
    std::string key;      // what its trials are filed under; filled in on loading

    bool runnable() const { return candidate.status == ProgramStatus::ready && !candidate.needs_build; }

    FIELDS(candidate, sandbox, config, error)
};

// Replaces the assignment, and forgets the programs of tasks that it no longer has.
void save_run(Database& record, const RunInfo& run);
void save_tasks(Database& record, const std::vector<Task>& tasks, std::uint64_t seed);
void mark_run_finished(Database& record);
RunInfo load_run(const Database& record);
// The key as it was stored, which a later release might compute differently.
std::string load_suite_key(const Database& record, const Task& task, const Suite& suite);

void save_submission(Database& record, const Submission& submission);
void remove_submission(Database& record, const std::string& id);
std::vector<std::string> submission_ids(const Database& record);  // sorted
// Throws InputError for an unknown id.
Submission load_submission(const Database& record, const std::string& id);

void save_program(Database& record, const std::string& id, const Task& task, const ProgramEntry& entry);
void remove_program(Database& record, const std::string& id, const Task& task);
std::optional<ProgramEntry> load_program(const Database& record, const std::string& id, const Task& task);
// Those under which the build cache has its programs.
std::set<std::string> build_keys(const Database& record, const std::string& id);

struct Entrant {
    std::string id;         // a reference player's is "ref:" and its name
    std::string key;        // its program's
    std::string absent;     // why it forfeits every game without a move, if it does
    std::string team;       // for which it stands, if it has several members
    bool sits_out = false;  // it has no place in a knockout

    FIELDS(id, key, absent, team, sits_out)
};

// All that one tournament is played from. It is kept as it was when the tournament last ran, so that a later
// `grade` with other submissions or another config leaves the standings readable.
struct Lineup {
    std::string title;
    std::string task;
    GameSpec game;
    int revision = 1;  // the game's
    bool fresh_process = false;
    Tournament rules;
    std::uint64_t seed = 0;
    std::string games_key;                        // what its trials are filed under
    std::vector<Entrant> entrants;                // submissions by id, and then reference players
    std::map<std::string, std::string> left_out;  // why, by id
    std::set<std::string> judge_errors;           // the ids of those who are left out through our fault
    int stage = 1;                                // 2 for a final

    // Stands for the task in the ids of its games.
    std::string label() const { return stage == 1 ? task : task + "@final"; }

    FIELDS(title, task, revision, fresh_process, rules, seed, games_key, entrants, left_out, judge_errors,
           stage)
};

// Scores from different matches can be compared only if every match has the same luck.
inline bool has_same_deals(const Lineup& lineup) {
    return lineup.game.engine && (lineup.rules.rank_by == RankBy::score || lineup.game.seats() == 1);
}

// Replaces them all.
void save_lineups(Database& record, const std::vector<Lineup>& lineups);

std::vector<Lineup> load_lineups(const Database& record);

}  // namespace arbiter
