#include "harness/config/config.hpp"

#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/config/readers.hpp"

namespace arbiter {

ConfigKeys config_keys() {
    return {{"title", KeyType::text, "Shown in reports"},
            {"secret", KeyType::text, "Seeds the hidden suites; keep it from students"},
            required(map_key("tasks", "One program from each student, for each", task_keys(),
                             KeyType::list_of_maps)),
            limits_key("build_limits", "For compilers"),
            map_key("languages", "Changes to the shipped languages, and new ones", language_keys(),
                    KeyType::named_maps)};
}

Config parse_config(const fs::path& path) {
    Config config{.path = path, .text = read_yaml_text(path)};
    const ConfigMap root(parse_yaml(config.text, printable(path.string())), config_keys());
    config.title = join(split_words(printable(root.get("title", path.stem().string()))), " ");
    config.secret = trim(root.get<std::string>("secret"));
    config.build_limits = read_build_limits(root.find("build_limits"));
    config.languages = load_languages(root.find("languages"));
    NameReader names("task");
    for (const YamlNode& task : root.at("tasks").list()) {
        config.tasks.push_back(read_task(task, names));
    }
    if (config.tasks.empty()) {
        root.at("tasks").fail("a config needs at least one task");
    }
    return config;
}

}  // namespace arbiter
