#pragma once

// A puzzle is a task with no opponent: the program reads one instance and prints one answer.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/fields.hpp"

namespace arbiter {

class ConfigMap;
class YamlNode;
struct ConfigKey;

// One instance: given as text, or else generated from a seed.
struct PuzzleCase {
    std::string text;                               // as the program reads it
    std::map<std::string, std::string> parameters;  // for the generator; those at their defaults are left out

    FIELDS(text, parameters)
};

// What a checker makes of a program's output. With neither field set, the answer is right.
struct Finding {
    std::string no_answer;            // what was looked for in vain
    std::vector<std::string> broken;  // every constraint that the answer breaks
};

// Collects a suite's cases while the config is read.
class CaseList {
public:
    static constexpr std::int64_t most_cases = 5000;

    struct File {
        std::string name;       // for the case: "plans/first"
        std::string file_name;  // for messages: "first.yaml"
        const YamlNode& content;
    };

    virtual ~CaseList() = default;
    // `place` is blamed for a name that is taken, and for too many cases.
    virtual void add(const YamlNode& place, const std::string& name, PuzzleCase puzzle_case) = 0;
    // The YAML file at this path, or those below this folder.
    virtual std::vector<File> load_files(const YamlNode& path) = 0;
    virtual void warn(const YamlNode& place, const std::string& warning) = 0;
};

class Puzzle {
public:
    virtual ~Puzzle() = default;

    virtual std::string name() const = 0;
    // Raise it when the checker or the generator is mended: all that it judged is then run again.
    virtual int revision() const { return 1; }

    // The keys with which a suite asks for cases, and their reading. Throws InputError.
    virtual std::vector<ConfigKey> suite_keys() const = 0;
    virtual void read_cases(const ConfigMap& suite, CaseList& cases) const = 0;

    // The text of a case that has none.
    virtual std::string generate(const PuzzleCase& puzzle_case, std::uint64_t seed) const = 0;
    // `instance` is the case's text, given or generated. Throws where it cannot tell.
    virtual Finding check(const PuzzleCase& puzzle_case, const std::string& instance,
                          std::string_view output) const = 0;
    // What a correct program prints. Throws InputError for a bad instance.
    virtual std::string solve(const std::string& instance) const = 0;
};

const std::vector<const Puzzle*>& all_puzzles();
// Null for an unknown name.
const Puzzle* find_puzzle(std::string_view name);

}  // namespace arbiter
