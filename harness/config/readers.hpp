#pragma once

// The readers of a config's parts, each with its table of keys.

#include <map>

#include "common/config_keys.hpp"
#include "harness/assignment/task.hpp"

namespace arbiter {

// Reads the names of a config's tasks, or of one task's suites. They become parts of game ids.
class NameReader {
public:
    explicit NameReader(std::string kind) : kind_(std::move(kind)) {}

    // The `name` of this map, or else `usual`. Refuses one that is taken, in any letter case.
    std::string read(const YamlNode& owner, const std::string& usual);

private:
    std::string kind_;
    std::map<std::string, int> lines_;
};

ConfigKeys task_keys();
Task read_task(const YamlNode& node, NameReader& names);

// Every rule of a task's game, with these in place of those that its `source` gives. Throws RuleError.
Rules rules_with(const Task& task, const Rules& others);
// Nothing where they come to the task's.
std::optional<SuiteRules> read_suite_rules(const ConfigMap& suite, const Task& task);

ConfigKey tests_key();
Task read_tests_task(const YamlNode& node, NameReader& names);

// The keys that a suite may have in any kind of task.
ConfigKeys every_suite_key();

// Gives the task the suites of its `source`. Its limits must be those that it states, with no default time.
void read_suites(Task& task);

// These serve tasks and tournaments too.
ConfigKey name_key();
ConfigKey points_key(std::string help);
ConfigKey max_timeouts_key();
ConfigKey budget_key();
std::optional<Duration> read_budget(const ConfigMap& map);
double read_points(const YamlNode& node);
Limits read_limits_of(const ConfigMap& owner, const Task& task, const Limits& inherited);

ConfigKeys tournament_keys();

// Gives a game's task the tournament of its `source`, and a suite for each award. Its limits must be those
// that it states, with no default time.
void read_tournament(Task& task);

}  // namespace arbiter
