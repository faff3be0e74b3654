#include "harness/compile/interfaces/interface.hpp"

#include <algorithm>
#include <array>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/compile/frameworks/framework.hpp"

namespace arbiter {
namespace {

// The move protocol on stdin and stdout: it needs no kit, and plays any game from any start.
const Interface protocol_interface = {.name = "protocol", .detects = [](const SourceList&) { return true; }};

// In the order of detection. The last takes any program.
const std::array interfaces = {&moveun_interface, &protocol_interface};

const YamlNode& shipped_interfaces() {
    static const YamlNode table = load_yaml(data_directory() / "kits/interfaces.yaml");
    return table;
}

}  // namespace

const YamlNode& Interface::games() const {
    return shipped_interfaces().at(name).at("games");
}

std::optional<std::string> Interface::why_unplayable(const Task& task) const {
    const YamlNode* entry = shipped_interfaces().find(name);
    if (entry == nullptr) {
        return std::nullopt;
    }
    const YamlNode* game = game_of(task);
    const YamlNode* rules = game != nullptr ? game->find("rules") : nullptr;
    const auto differs = [&](const YamlNode& rule) {
        return std::get<GameTask>(task.kind).game.rules.at(rule.key()) != rule.text();
    };
    const bool plays =
        game != nullptr && (rules == nullptr || std::ranges::none_of(rules->entries(), differs));
    return plays ? std::nullopt : std::optional(entry->at("plays").text());
}

const Interface& interface_named(std::string_view name) {
    std::vector<const Interface*> all(interfaces.begin(), interfaces.end());
    std::ranges::transform(frameworks, std::back_inserter(all), [](auto* each) { return &each->interface; });
    if (const auto found = std::ranges::find(all, name, &Interface::name); found != all.end()) {
        return **found;
    }
    const auto names = mapped(all, [](const Interface* each) { return std::string(each->name); });
    throw InputError("there is no interface {}; choose from {}", excerpt(name), join(names, ", "));
}

const Interface& detect_interface(const SourceList& files) {
    return **std::ranges::find_if(interfaces,
                                  [&](const Interface* interface) { return interface->detects(files); });
}

void add_kit(const fs::path& folder, Recipe& recipe) {
    for (const fs::directory_entry& file : fs::directory_iterator(data_directory() / "kits" / folder)) {
        if (file.is_regular_file()) {
            recipe.texts[fs::path(kit_folder) / file.path().filename()] = read_file(file);
        }
    }
}

}  // namespace arbiter
