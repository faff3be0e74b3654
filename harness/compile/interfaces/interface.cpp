#include "harness/compile/interfaces/interface.hpp"

#include <algorithm>
#include <array>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/frameworks/recognition.hpp"

namespace arbiter {
namespace {

const std::vector<Interface>& all_interfaces() {
    static const std::vector<Interface> all = [] {
        std::vector<Interface> made{{"protocol"}, {"adapter"},      {"driver"},
                                    {"tests"},    moveun_interface, csc421_framework.interface};
        for (const ShippedInterface& shipped : shipped_interfaces()) {
            made.push_back({.name = shipped.name, .shipped = &shipped});
        }
        return made;
    }();
    return all;
}

}  // namespace

const YamlNode* Interface::entry() const {
    return shipped != nullptr ? &shipped->entry : other_interfaces().find(name);
}

std::optional<std::string> Interface::why_unplayable(const Task& task) const {
    if (entry() == nullptr) {
        return std::nullopt;
    }
    const YamlNode* game = game_of(task);
    const YamlNode* rules = game != nullptr ? game->find("rules") : nullptr;
    const auto differs = [&](const YamlNode& rule) {
        const Rules& given = std::get<GameTask>(task.kind).game.rules;
        return given.contains(rule.key()) && (rule.is_null() || given.at(rule.key()) != rule.text());
    };
    const bool plays =
        game != nullptr && (rules == nullptr || std::ranges::none_of(rules->entries(), differs));
    return plays ? std::nullopt : std::optional(entry()->at("plays").text());
}

const Interface& interface_named(std::string_view name) {
    if (const auto found = std::ranges::find(all_interfaces(), name, &Interface::name);
        found != all_interfaces().end()) {
        return *found;
    }
    throw InputError("there is no interface {}; use a newer Arbiter", excerpt(name));
}

const Interface& detect_interface(const SourceList& files, const Task& task) {
    if (moveun_interface.detects(files)) {
        return interface_named("moveun");
    }
    for (const Interface& each : all_interfaces()) {
        if (each.shipped != nullptr && each.shipped->glue.is_driver && each.game_of(task) != nullptr &&
            is_written_for(*each.shipped, files, task) && std::ranges::none_of(files, parses_turn)) {
            return each;
        }
    }
    return interface_named("protocol");
}

const Glue* glue_of(const Task& task, const Interface& interface) {
    const auto* played = task.as<GameTask>();
    return interface.shipped != nullptr        ? &interface.shipped->glue
           : played != nullptr && played->glue ? &*played->glue
                                               : nullptr;
}

std::vector<std::string> inabilities(const Task& task, const Interface& interface) {
    if (interface.entry() == nullptr) {
        return task.as<GameTask>() != nullptr ? task.as<GameTask>()->cannot : std::vector<std::string>();
    }
    return interface.entry()->at("cannot").texts();
}

void add_kit(const fs::path& folder, Recipe& recipe) {
    for (const fs::directory_entry& file : fs::directory_iterator(data_directory() / "kits" / folder)) {
        if (file.is_regular_file()) {
            recipe.texts[fs::path(kit_folder) / file.path().filename()] = read_file(file);
        }
    }
}

}  // namespace arbiter
