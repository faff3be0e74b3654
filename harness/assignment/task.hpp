#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "harness/assignment/glue.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {

class ConfigMap;
class SuiteKind;

inline constexpr std::int64_t most_games_in_a_suite = 1'000'000;
inline constexpr std::int64_t most_games_in_a_config = 2'000'000;

enum class Scoring { proportional, all_or_nothing, by_score };

constexpr auto names_of(Scoring /*any*/) {
    return std::array{"proportional", "all-or-nothing", "by-score"};
}

// Of a suite whose game differs from its task's.
struct SuiteRules {
    Rules given;  // as the suite writes them
    Rules all;
    // As in RulesProgram, where there is one.
    bool solved = false;
    std::set<std::string> requests;

    FIELDS(given, all, solved, requests)
};

// One line of a grade. How it is played and marked is up to its kind; see harness/suites.
struct Suite {
    std::string name;
    std::shared_ptr<SuiteKind> kind;
    // Positions' texts or cases' names, each once. There are none where the suite plays nothing itself.
    std::vector<std::string> starts;
    LeadIns lead_ins;
    std::string starts_key;  // the config key that would give it more starts, if any would
    std::optional<SuiteRules> rules;
    std::vector<Seat> seats;
    int repeat = 1;
    std::int64_t most_games = 0;  // if it has such a bound, it cycles through its starts and seats until then
    Limits limits;                // the task's, with the suite's own on top
    int max_timeouts = 5;
    std::optional<Duration> budget;  // see budget_of
    double points = 0;
    Scoring scoring = Scoring::proportional;
    std::optional<double> max_score;  // what a judge's score for one test is out of
    // What earns nothing: a share of the passes or wins, or a mean, or what a reference player gets in the
    // same games.
    double zero_at = 0;
    std::string zero_player;
    std::string zero_key;  // that player's trial is filed under it
    bool hidden = false;
    std::optional<std::uint64_t>
        seed;  // in place of the run's, in a hidden suite that leaves something to chance
    std::shared_ptr<const ConfigMap> source;  // its entry in the config, if it was read from one

    FIELDS(name, starts, seats, repeat, limits, max_timeouts, budget, points, scoring, hidden, seed,
           max_score, lead_ins, most_games, zero_at, zero_player, zero_key, starts_key, rules)
};

// The bound on one program's time in a suite or in a match of a tournament.
Duration budget_of(const auto& games) {
    const Limits& limits = games.limits;
    constexpr int limits_in_a_budget = 300;
    return games.budget.value_or(
        std::max<Duration>(limits_in_a_budget * limits.time.value_or(limits.move_time.value_or(Duration())),
                           std::chrono::seconds(10)));
}

bool has_less_time(const Limits& one, const Limits& another);

std::int64_t game_count(const Suite& suite);
// The game with this number, from 1: by start, then seat, then repeat. It is the same for every student.
GameOrder game_order(const Suite& suite, std::int64_t number, std::uint64_t run_seed);

// A revision is kept with the task, so that a record says which one judged it.
struct GameTask {
    GameSpec game;  // with every rule
    int revision = 1;
    bool fresh_process = true;
    std::optional<Tournament> tournament;
    std::optional<Tournament> final_stage;
    std::optional<Glue> glue;         // the instructor's own
    std::vector<std::string> cannot;  // what that declares
    Files support;
    std::map<std::string, StaffPlayer> players;  // those that the task uses

    // One of those, or else the reference strategy of this name.
    Contestant reference(const std::string& name) const {
        return players.contains(name) ? Contestant(players.at(name)) : name;
    }

    FIELDS(game, revision, fresh_process, tournament, glue, cannot, support, players, final_stage)
};

struct PuzzleTask {
    std::string puzzle;
    int revision = 1;

    FIELDS(puzzle, revision)
};

struct JudgeTask {
    Judge judge;
    std::string
        package;  // the folder of its Kattis package, if it has one; only while the config is prepared
    double time_multiplier = 0;  // likewise: from its slowest accepted submission to its time limit

    FIELDS(judge)
};

struct RubricItem {
    std::string name;
    double points = 0;  // below 0 for a deduction
    std::string was;    // its name when earlier marks were given

    FIELDS(name, points, was)
};

// Marked by staff. It has no program, and one suite that holds its points.
struct ManualTask {
    std::vector<RubricItem> rubric;
    bool is_anonymous = false;

    FIELDS(rubric, is_anonymous)
};

// A course's own autograder, or pytest. It has one suite, which runs the command once.
struct TestsTask {
    std::vector<std::string> command;
    std::string results;
    Files support;

    FIELDS(command, results, support)
};

inline constexpr std::string_view own_process_caveat =
    "These marks were reached in the student's own process, which could have changed them.";

using TaskKind = std::variant<GameTask, PuzzleTask, JudgeTask, ManualTask, TestsTask>;

struct Task {
    std::string name;
    TaskKind kind;
    std::vector<std::string> files;  // globs; none means the whole submission
    std::string interface;           // empty means detected
    int depth = 0;                   // of an adapter's search; 0 means the interface's default
    std::string function;            // that an adapter calls; empty means the interface's default
    bool has_scripts = false;        // Kattis's `build` and `run`, which a staff program may come with
    Limits limits;
    std::vector<Suite> suites;                // a tournament's awards come last
    std::set<std::string> starters;           // digest_of_text of each file that students begin from
    std::shared_ptr<const ConfigMap> source;  // its entry in the config, if it was read from one

    // Null for a task of another kind.
    template <typename Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&kind);
    }

    bool has_program() const { return as<ManualTask>() == nullptr; }
    const Tournament* tournament() const;  // null if there is none
    const EngineSpec* engine() const;      // likewise
    std::string subject() const;           // the name of its game or puzzle, "judged", "manual" or "tests"
    std::string unit() const;              // what one run of the program is called: "game", "test" or "run"

    FIELDS(name, files, interface, depth, function, limits)
};

// Where the name is a built-in engine's, gives the spec what follows from that and its rules.
void complete_engine(GameSpec& spec);

// Both are for a task that has a game.
GameSpec spec_of(const Task& task, const Suite& suite);
// The task with the suite's rules in place of its own, and without its suites.
Task task_under(const Task& task, const Suite& suite);
// Of two suites of one task. A game under other rules says nothing about a suite.
bool have_same_rules(const Suite& one, const Suite& another);

bool has_suites(const std::vector<Task>& tasks);
// "pile/every-n"
std::string suite_label(const Task& task, const Suite& suite);

}  // namespace arbiter
