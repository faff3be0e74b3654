#include "harness/config/config.hpp"

#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/config/readers.hpp"

namespace arbiter {

ConfigKeys config_keys() {
    return {{"title", KeyType::text, "Shown in reports"},
            {"secret", KeyType::text, "Seeds the hidden suites; keep it from students"},
            choice_key("doubtful", "What a program gets that we may have run wrongly", {"review", "zero"}),
            {"libraries", KeyType::named_values, "What must be installed, for each language"},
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
    if (const YamlNode* libraries = root.find("libraries")) {
        read_libraries(*libraries, config.languages);
    }
    config.reviews_doubts = root.get<std::string>("doubtful") != "zero";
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
