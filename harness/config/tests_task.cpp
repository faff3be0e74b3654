// Reads a task that runs a course's own tests.

#include "common/files.hpp"
#include "common/text.hpp"
#include "harness/config/config.hpp"
#include "harness/config/readers.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

TestsTask read_tests(const ConfigMap& map) {
    const YamlNode& run = map.at("run");
    const std::vector<std::string> command =
        run.is_scalar() ? run.blame([&] { return split_command(run.text()); }) : run.texts();
    if (command.empty() || trim(command.front()).empty()) {
        run.fail("run: expected a command, such as [pytest, --junitxml=results.xml]");
    }
    const YamlNode& name = map.at("results");
    const fs::path results = fs::path(trim(name.text())).lexically_normal();
    if (results.extension() != ".xml" && results.extension() != ".json") {
        name.fail("results: expected JUnit's *.xml or Gradescope's *.json, but found {}",
                  excerpt(name.text()));
    }
    if (results.is_absolute() || *results.begin() == "..") {
        name.fail("results: {} is outside the folder in which the command runs, where it cannot write",
                  excerpt(name.text()));
    }
    return {command, results};
}

}  // namespace

ConfigKey tests_key() {
    return map_key("tests", "The course's own tests instead of a game",
                   {required({"run", KeyType::texts, "The command"}),
                    required({"results", KeyType::text,
                              "The file that it writes: JUnit's *.xml or Gradescope's *.json"})});
}

Task read_tests_task(const YamlNode& node, NameReader& names) {
    Task task{.interface = "tests", .source = std::make_shared<ConfigMap>(node, task_keys())};
    const ConfigMap& map = *task.source;
    const std::vector<std::string> own{"name", "tests", "support", "points", "files", "limits", "hidden"};
    for (const ConfigKey& key : task_keys()) {
        if (std::ranges::count(own, key.name) == 0) {
            map.refuse({key.name}, "does not go with \"tests\": such a task has only " + join(own, ", "));
        }
    }
    task.kind = read_tests(map.map("tests"));
    map.at("support");  // tests that came with the submission would be the student's own
    task.name = names.read(node, task.subject());
    if (const YamlNode* files = map.find("files")) {
        task.files = read_globs(*files);
    }
    task.limits = read_limits_of(map, task,
                                 {.time = std::chrono::minutes(1),
                                  .memory = gibibyte,
                                  .output = 16 * mebibyte,
                                  .scratch = 256 * mebibyte,
                                  .processes = 32,
                                  .threads = 256});
    task.suites = {{.name = "tests",
                    .kind = make_suite_kind("tests"),
                    .starts = {all_tests},
                    .seats = {Seat::first},
                    .limits = task.limits,
                    .points = read_points(map.at("points")),
                    .hidden = map.get<bool>("hidden")}};
    return task;
}

}  // namespace arbiter
