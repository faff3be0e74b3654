#include "harness/prepare/tests_support.hpp"

#include "common/text.hpp"
#include "harness/assignment/tests_task.hpp"
#include "harness/config/interfaces.hpp"

namespace arbiter {
namespace {

bool is_support_of_visible_task(const fs::path& path, const Config& config, const fs::path& folder) {
    return std::ranges::any_of(config.tasks, [&](const Task& task) {
        return task.as<TestsTask>() != nullptr && !task.suites.front().hidden &&
               std::ranges::any_of(task.source->at("support").texts(),
                                   [&](const std::string& item) { return is_within(path, folder / item); });
    });
}

}  // namespace

Files read_tests_support(const Task& task, const Config& config, Preparation& preparation) {
    const YamlNode& items = task.source->at("support");
    Files support;
    bool is_all_open = true;
    for (const YamlNode& item : items.one_or_list()) {
        const fs::path path = preparation.input(item);
        if (is_within(config.path, path)) {
            item.fail(
                "support: {} holds this config, which submissions would read; give the tests a folder of "
                "their own",
                excerpt(item.text()));
        }
        is_all_open = is_all_open && is_support_of_visible_task(path, config, preparation.folder);
        for (auto& [name, bytes] : item.blame([&] { return read_files(path); })) {
            if (is_asked_for(task, name)) {
                item.fail("support: {} would replace each student's own; take it out of the support",
                          excerpt(name));
            }
            support[name] = std::move(bytes);
        }
    }
    if (support.empty()) {
        items.fail("support: there is no file in it, so there are no tests to run");
    }
    if (task.suites.front().hidden && is_all_open) {
        items.fail(
            "this task is hidden, but students get all its support with a task that is not; give its tests a "
            "folder of their own");
    }
    return support;
}

}  // namespace arbiter
