#include "harness/config/config.hpp"

#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/config/interfaces.hpp"
#include "harness/config/readers.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {

namespace {

ConfigKeys player_keys() {
    using enum KeyType;
    return ConfigKeys{{"program", text, "Its source or executable"},
                      {"command", texts, "In place of that, a program that is installed, and its arguments"},
                      limits_key(),
                      {"share", boolean, "Students may have its source and its stderr"}} +
           interface_keys();
}

void read_players(const YamlNode& players, Config& config) {
    for (const YamlNode& entry : players.entries()) {
        const std::string name = strategy_name(entry.key());
        if (name.empty() ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") != std::string::npos) {
            entry.fail("a player's name is made of letters, digits and \"-\"; not {}", excerpt(entry.key()));
        }
        const auto [player, is_new] = config.players.emplace(name, ConfigMap(entry, player_keys()));
        if (!is_new || is_strategy(name)) {
            entry.fail("there is already a reference player named {}", excerpt(name));
        }
        if ((player->second.find("program") == nullptr) == (player->second.find("command") == nullptr)) {
            entry.fail("a player needs either \"program\" or \"command\"");
        }
    }
}

}  // namespace

ConfigKeys config_keys() {
    return {{"title", KeyType::text, "Shown in reports"},
            {"secret", KeyType::text, "Seeds all that grading leaves to chance; keep it from students"},
            {"teams", KeyType::text, "The roster's column that says who hands in together, or none"},
            choice_key("doubtful", "What a program gets that we may have run wrongly", {"review", "zero"}),
            {"libraries", KeyType::named_values, "What must be installed, for each language"},
            map_key("players", "The staff's own, by name", player_keys(), KeyType::named_maps),
            {"statement", KeyType::text, "The file that tells students what to do"},
            {"starters", KeyType::text, "A file or a folder for students to begin from"},
            required(map_key("tasks", "One program from each student, for each", task_keys(),
                             KeyType::list_of_maps)),
            limits_key("build_limits", "For compilers"),
            map_key("languages", "Changes to the shipped languages, and new ones", language_keys(),
                    KeyType::named_maps)};
}

std::vector<std::string> globs_of(const Config& config) {
    std::vector<std::string> globs;
    for (const Task& task : config.tasks) {
        globs.insert(globs.end(), task.files.begin(), task.files.end());
    }
    return globs;
}

Config parse_config(const fs::path& path) {
    return parse_config(path, read_yaml_text(path));
}

Config parse_config(const fs::path& path, const std::string& text) {
    Config config{.path = path, .text = text, .root = parse_yaml(text, printable(path.string()))};
    const ConfigMap root(config.root, config_keys());
    config.title = join(split_words(printable(root.get("title", path.stem().string()))), " ");
    config.secret = trim(root.get<std::string>("secret"));
    config.teams = trim(root.get<std::string>("teams"));
    config.build_limits = read_build_limits(root.find("build_limits"));
    config.languages = load_languages(root.find("languages"));
    if (const YamlNode* libraries = root.find("libraries")) {
        read_libraries(*libraries, config.languages);
    }
    config.reviews_doubts = root.get<std::string>("doubtful") != "zero";
    if (const YamlNode* players = root.find("players")) {
        read_players(*players, config);
    }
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
