#include "harness/suites/kattis_package.hpp"

#include <algorithm>

#include "common/clutter.hpp"
#include "common/config_keys.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"

namespace arbiter {
namespace {

std::vector<std::string> words_in(const YamlNode* node) {
    return node == nullptr     ? std::vector<std::string>()
           : node->is_scalar() ? split_words(node->text())
                               : node->texts();
}

std::optional<fs::path> find_validator(const YamlNode& node, const fs::path& package) {
    std::vector<fs::path> found;
    if (fs::exists(package / "output_validators")) {
        std::ranges::copy(fs::directory_iterator(package / "output_validators"), std::back_inserter(found));
    } else if (fs::exists(package / "output_validator")) {
        found = {package / "output_validator"};
    }
    std::erase_if(found,
                  [](const fs::path& path) { return is_clutter(path.filename()) || is_document(path); });
    if (found.size() > 1) {
        node.fail("the package has several output validators, and Arbiter runs only one");
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void apply_limits(const YamlNode& problem, Task& task) {
    const YamlNode* limits = problem.find("limits");
    const auto limit = [&](const char* key) { return limits != nullptr ? limits->find(key) : nullptr; };
    constexpr std::int64_t most = 1 << 20;
    const auto whole = [&](const char* key, std::int64_t usual) {
        return limit(key) != nullptr ? limit(key)->integer(1, most) : usual;
    };
    auto& judged = std::get<JudgeTask>(task.kind);
    const ConfigMap judges = task.source->map("judge").map("limits");
    Limits& validators = judged.judge.limits;
    validators.time = judges.get<Duration>("time", std::chrono::seconds(whole("validation_time", 60)));
    validators.memory =
        judges.find("memory") != nullptr ? validators.memory : whole("validation_memory", 2048) * mebibyte;
    validators.output = judges.find("output") != nullptr
                            ? validators.output
                            : std::max(validators.output, whole("validation_output", 8) * mebibyte);
    validators.idle = validators.idle.value_or(std::chrono::seconds(10));
    const YamlNode* multiplier = limit("time_multipliers") != nullptr
                                     ? limit("time_multipliers")->find("ac_to_time_limit")
                                     : limit("time_multiplier");
    const YamlNode* version = problem.find("problem_format_version");
    judged.time_multiplier = multiplier != nullptr ? multiplier->number()
                             : version == nullptr || version->text().starts_with("legacy") ? 5
                                                                                           : 2;
    for (Suite& suite : task.suites) {
        const auto is_open = [&](const char* key) {
            return task.source->map("limits").find(key) == nullptr &&
                   suite.source->map("limits").find(key) == nullptr;
        };
        if (const YamlNode* time = limit("time_limit"); time != nullptr && is_open("time")) {
            suite.limits.time = time->blame([&] { return parse_duration(time->text() + "s"); });
        } else if (is_open("time")) {
            suite.limits.time.reset();  // the accepted submissions will set it
        }
        if (is_open("memory")) {
            suite.limits.memory = whole("memory", 2048) * mebibyte;
        }
        if (is_open("output")) {
            suite.limits.output = whole("output", 8) * mebibyte;
        }
    }
}

}  // namespace

std::optional<fs::path> read_package(const YamlNode& node, Task& task, Preparation& preparation) {
    const fs::path package = preparation.input(node);
    const YamlNode problem = node.blame([&] { return load_yaml(package / "problem.yaml"); });
    const auto is = [&](const char* word) {
        return std::ranges::count(words_in(problem.find("type")), word) +
                   std::ranges::count(words_in(problem.find("validation")), word) >
               0;
    };
    if (is("multi-pass") || is("submit-answer") || problem.find("constants") != nullptr ||
        fs::exists(package / "include") || fs::exists(package / "static_validator")) {
        node.fail(
            "Arbiter runs no package that is multi-pass or submit-answer, or has constants, included files "
            "or a static validator");
    }
    if (is("scoring") && task.source->find("suites") == nullptr) {
        node.fail(
            "this is a scoring problem, and Arbiter does not read how its groups add up; give the task a "
            "suite for each");
    }
    auto& judged = std::get<JudgeTask>(task.kind);
    judged.package = package;
    judged.judge.is_interactive = is("interactive");
    const std::vector<std::string> flags = words_in(problem.find("validator_flags"));
    judged.judge.arguments.insert(judged.judge.arguments.begin(), flags.begin(), flags.end());
    for (const char* key : {"grading", "scoring"}) {
        const YamlNode* objective =
            problem.find(key) != nullptr ? problem.at(key).find("objective") : nullptr;
        judged.judge.minimises |= objective != nullptr && objective->text() == "min";
    }
    apply_limits(problem, task);
    std::optional<fs::path> validator = is("default") ? std::nullopt : find_validator(node, package);
    if (!validator && (is("interactive") || is("custom"))) {
        node.fail("problem.yaml asks for an output validator, but the package has none");
    }
    return validator;
}

std::vector<std::pair<std::string, fs::path>> tests_in_package(const YamlNode& node,
                                                               const fs::path& package) {
    auto tests = files_in(package / "data", node, {".in"});
    std::erase_if(tests, [](const auto& test) {
        return !test.first.starts_with("data/sample/") && !test.first.starts_with("data/secret/");
    });
    for (auto& [name, file] : tests) {
        name.erase(0, name.find('/') + 1);
    }
    return tests;
}

std::vector<std::string> validator_arguments(const fs::path& package, const fs::path& input) {
    std::vector<fs::path> files{fs::path(input).replace_extension(".yaml")};
    for (fs::path folder = input.parent_path(); is_within(folder, package / "data");
         folder = folder.parent_path()) {
        files.insert(files.end(), {folder / "test_group.yaml", folder / "testdata.yaml"});
    }
    std::erase_if(files, [](const fs::path& file) { return !fs::exists(file); });
    std::optional<std::vector<std::string>> arguments;
    for (const fs::path& file : files) {
        const YamlNode settings = load_yaml(file);
        if (const YamlNode* own = settings.find("args"); !words_in(own).empty()) {
            own->fail("args: Arbiter gives a submission no arguments");
        }
        for (const char* key : {"output_validator_args", "output_validator_flags"}) {
            if (const YamlNode* given = settings.find(key); given != nullptr && !arguments) {
                arguments = words_in(given->is_map() ? given->find("flags") : given);
            }
        }
    }
    if (const fs::path extra = fs::path(input).replace_extension(".files"); fs::exists(extra)) {
        throw InputError("{}: Arbiter gives a submission no files", printable(extra.string()));
    }
    return arguments.value_or(std::vector<std::string>());
}

}  // namespace arbiter
