#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/config/readers.hpp"
#include "harness/suites/suite_kind.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t most_points = 1'000'000;

bool has_key(const ConfigKeys& keys, const std::string& name) {
    return std::ranges::count(keys, name, &ConfigKey::name) > 0;
}

// Those of every kind of suite that these tasks may have.
ConfigKeys suite_keys(const std::vector<Task>& tasks) {
    const auto scorings = names_of(Scoring());
    ConfigKeys keys{
        name_key(),
        points_key("What the suite is worth"),
        limits_key(),
        choice_key("scoring", "How games become points", {scorings.begin(), scorings.end()}),
        {"zero_at", KeyType::text,
         "The share of passes or wins, or the mean, that earns nothing, or a player whose result does"},
        {"hidden", KeyType::boolean, "Kept from students until released"},
        max_timeouts_key(),
        budget_key()};
    for (const Task& task : tasks) {
        if (task.as<GameTask>() != nullptr) {
            keys.push_back({"rules", KeyType::named_values, "Each replaces the task's rule of that name"});
        }
        for (const SuiteType& type : suite_types()) {
            std::ranges::copy_if(type.keys(task), std::back_inserter(keys),
                                 [&](const ConfigKey& key) { return !has_key(keys, key.name); });
        }
    }
    return keys;
}

bool is_boolean(const ConfigKeys& keys, const std::string& name) {
    return std::ranges::find(keys, name, &ConfigKey::name)->type == KeyType::boolean;
}

// The first kind whose switch is on, or else the task's usual one.
const SuiteType& choose_type(const ConfigMap& map, const Task& task) {
    const SuiteType* usual = suite_types().data();
    for (const SuiteType& type : suite_types()) {
        const ConfigKeys keys = type.keys(task);
        if (keys.empty()) {
            continue;
        }
        if (type.switch_key.empty()) {
            usual = &type;
        } else if (const YamlNode* given = map.find(type.switch_key);
                   given != nullptr && (!is_boolean(keys, type.switch_key) || given->boolean())) {
            return type;
        }
    }
    return *usual;
}

void refuse_keys_of_other_types(const ConfigMap& map, const Task& task, const SuiteType& chosen) {
    const ConfigKeys own = chosen.keys(task);
    for (const SuiteType& other : suite_types()) {
        const ConfigKeys keys = other.keys(task);
        for (const ConfigKey& key : keys) {
            const bool is_switched_off =
                key.name == other.switch_key && key.type == KeyType::boolean && !map.get<bool>(key.name);
            if (has_key(own, key.name) || is_switched_off) {
                continue;
            }
            map.refuse({key.name}, !chosen.switch_key.empty()
                                       ? "means nothing in " + chosen.description
                                       : fmt::format("is only for a suite with \"{}{}\"", other.switch_key,
                                                     is_boolean(keys, other.switch_key) ? ": true" : ""));
        }
    }
}

void read_zero(const YamlNode& node, const Task& task, Suite& suite) {
    const std::string text(trim(node.text()));
    const bool is_percent = text.ends_with('%');
    if (const auto number = parse_number(trim(text.substr(0, text.size() - (is_percent ? 1 : 0))))) {
        suite.zero_at = *number / (is_percent ? 100 : 1);
        if (suite.source->node().find("average") != nullptr) {
            if (is_percent) {
                node.fail("zero_at: with average, this is a score, and not a share such as {}",
                          excerpt(text));
            }
        } else if (suite.zero_at < 0 || suite.zero_at >= 1) {
            node.fail("zero_at: expected a share below 100%, such as 50%, but found {}", excerpt(text));
        }
    } else if (task.as<GameTask>() == nullptr || text.empty()) {
        node.fail("zero_at: expected a share such as 50%, but found {}", excerpt(text));
    } else {
        suite.zero_player = strategy_name(text);
    }
    if (suite.scoring == Scoring::all_or_nothing) {
        node.fail("zero_at means nothing with scoring: all-or-nothing");
    }
}

}  // namespace

std::string NameReader::read(const YamlNode& owner, const std::string& usual) {
    constexpr std::size_t longest = 100;
    const YamlNode* given = owner.find("name");
    const YamlNode& place = given != nullptr ? *given : owner;
    std::string name = given != nullptr ? std::string(trim(given->text())) : usual;
    if (name.empty() || name.size() > longest) {
        place.fail("a {}'s name must be 1 to {} bytes long", kind_, longest);
    }
    if (name.find_first_of("/\\\n\t") != std::string::npos || printable(name) != name || name == "." ||
        name == "..") {
        place.fail(
            "{} cannot name a {}: names are parts of game ids, so they hold no slash or "
            "control character and are not \".\" or \"..\"",
            excerpt(name), kind_);
    }
    if (const auto [first, is_new] = lines_.emplace(lower_case(name), place.line()); !is_new) {
        place.fail("duplicate {} name {}; it is also on line {}", kind_, excerpt(name), first->second);
    }
    return name;
}

ConfigKey name_key() {
    return {"name", KeyType::text, "Part of each game's id"};
}

ConfigKey points_key(std::string help) {
    return {"points", KeyType::number, std::move(help), 0, most_points};
}

ConfigKey max_timeouts_key() {
    return {"max_timeouts", KeyType::integer, "Time-outs in a row after which games may be skipped", 1,
            most_games_in_a_suite};
}

ConfigKey budget_key() {
    return {"budget", KeyType::duration, "The bound on one program's time"};
}

std::optional<Duration> read_budget(const ConfigMap& map) {
    return map.find("budget") != nullptr ? std::optional(map.get<Duration>("budget")) : std::nullopt;
}

double read_points(const YamlNode& node) {
    const double points = node.number() + 0.0;  // the sum turns -0 into 0
    if (points < 0 || points > most_points) {
        node.fail("points must be from 0 to {}, not {}", with_commas(most_points), excerpt(node.text()));
    }
    return points;
}

Limits read_limits_of(const ConfigMap& owner, const Task& task, const Limits& inherited) {
    return read_limits(owner.map("limits"), inherited,
                       task.as<GameTask>() != nullptr
                           ? ""
                           : "there are no moves in this task; limit each test with \"time\"");
}

ConfigKeys every_suite_key() {
    std::vector<Task> tasks{{.kind = GameTask()}, {.kind = JudgeTask()}};
    for (const Puzzle* puzzle : all_puzzles()) {
        tasks.push_back({.kind = PuzzleTask{puzzle->name()}});
    }
    return suite_keys(tasks);
}

void read_suites(Task& task) {
    const ConfigKeys keys = suite_keys({task});
    NameReader names("suite");
    const bool is_whole_package = task.as<JudgeTask>() != nullptr && task.source->find("suites") == nullptr &&
                                  task.source->map("judge").find("package") != nullptr;
    const YamlNode suites =
        is_whole_package
            ? parse_yaml("suites: [{name: all, points: 100}]", task.source->node().place()).at("suites")
            : task.source->at("suites");
    for (const YamlNode& node : suites.list()) {
        if (node.is_null() && task.as<GameTask>() != nullptr) {
            task.source->at("suites").fail("a suite in this list is empty");
        }
        Suite suite{.source = std::make_shared<ConfigMap>(node, keys)};
        const ConfigMap& map = *suite.source;
        suite.name = names.read(node, fmt::format("suite-{}", task.suites.size() + 1));
        suite.limits = with_default_time(read_limits_of(map, task, task.limits));
        suite.max_timeouts = map.get("max_timeouts", task.source->get("max_timeouts", suite.max_timeouts));
        suite.budget = read_budget(map);
        suite.rules = task.as<GameTask>() != nullptr ? read_suite_rules(map, task) : std::nullopt;
        suite.points = map.find("points") != nullptr ? read_points(map.at("points")) : 1;
        map.read("scoring", suite.scoring);
        if (suite.scoring == Scoring::by_score && task.as<JudgeTask>() == nullptr) {
            map.at("scoring").fail("scoring: by-score is only for the tests of a judge");
        }
        map.read("hidden", suite.hidden);
        if (const YamlNode* zero = map.find("zero_at")) {
            read_zero(*zero, task, suite);
        }
        const SuiteType& type = choose_type(map, task);
        refuse_keys_of_other_types(map, task, type);
        suite.kind = make_suite_kind(type.name);
        suite.kind->parse(task, suite);
        task.suites.push_back(std::move(suite));
    }
}

}  // namespace arbiter
