// A suite of a puzzle's instances.

#include <algorithm>
#include <deque>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/key.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"

namespace arbiter {
namespace {

using Cases = std::map<std::string, PuzzleCase>;

ConfigKeys puzzle_suite_keys(const Task& task) {
    const auto* puzzle = task.as<PuzzleTask>();
    if (puzzle == nullptr) {
        return {};
    }
    return ConfigKeys{repeat_key(most_games_in_a_suite / CaseList::most_cases)} +
           find_puzzle(puzzle->puzzle)->suite_keys();
}

class SuiteCases final : public CaseList {
public:
    SuiteCases(Suite& suite, Cases& cases, Preparation& preparation)
        : suite_(suite), cases_(cases), preparation_(preparation) {}

    void add(const YamlNode& place, const std::string& name, PuzzleCase puzzle_case) override {
        cases_[add_case(place, name, suite_)] = std::move(puzzle_case);
    }

    std::vector<File> load_files(const YamlNode& path) override {
        std::vector<File> files;
        for (const auto& [name, file] : preparation_.files_at(path, {".yaml", ".yml"})) {
            files.push_back(
                {name, printable(file.filename().string()), contents_.emplace_back(load_yaml(file))});
        }
        return files;
    }

    void warn(const YamlNode& place, const std::string& warning) override {
        preparation_.warn(place, warning);
    }

private:
    Suite& suite_;
    Cases& cases_;
    Preparation& preparation_;
    std::deque<YamlNode> contents_;
};

class PuzzleSuite final : public StoredKind<Cases> {
public:
    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        const Puzzle& puzzle = *find_puzzle(task.subject());
        SuiteCases cases(suite, settings, preparation);
        puzzle.read_cases(*suite.source, cases);
        if (suite.starts.empty()) {
            const auto names = mapped(puzzle.suite_keys(), &ConfigKey::name);
            suite.source->node().fail("this suite has nothing to run; give it \"{}\"",
                                      join(names, "\" or \""));
        }
    }

    bool draws(const Suite& /*suite*/) const override {
        return std::ranges::any_of(settings, [](const auto& one) { return one.second.text.empty(); });
    }

    void add_to_key(Key& key) const override {
        for (const auto& [name, given] : settings) {
            key.add("case", name).add("text", given.text, "");
            for (const auto& [parameter, value] : given.parameters) {
                key.add("parameter", parameter + "=" + value);
            }
        }
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        PuzzleCases cases{task.subject()};
        for (const GameOrder& order : games) {
            cases.cases[order.start] = settings.at(order.start);
        }
        return CaseJob{cases, std::get<Program>(player), suite.limits, games, {suite.max_timeouts}};
    }
};

}  // namespace

SuiteType puzzle_suite_type() {
    return {"puzzle", make_kind<PuzzleSuite>, puzzle_suite_keys};
}

}  // namespace arbiter
