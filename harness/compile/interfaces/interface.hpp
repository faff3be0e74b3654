#pragma once

#include "common/yaml_node.hpp"
#include "harness/compile/recipe.hpp"
#include "harness/config/interfaces.hpp"

namespace arbiter {

// How a program talks to the referee. Most are data; see kits/interfaces.
struct Interface {
    std::string_view name;
    Channel channel = Channel::protocol;
    // Whether the source is written for it.
    bool (*detects)(const SourceList& files) = nullptr;
    // Whether the grader provides this file, so that the student's copy is ignored.
    bool (*supplies)(const std::string& file) = [](const std::string&) { return false; };
    // Adds the kit to the recipe, or marks the recipe as needing review.
    void (*adapt)(Recipe& recipe) = [](Recipe&) {};
    // For a game that it plays: why it cannot play this start from this seat, if it cannot.
    std::optional<std::string> (*why_unsupported)(const Task& task, const std::string& start,
                                                  Seat seat) = nullptr;

    const ShippedInterface* shipped = nullptr;  // if it is data

    // Null for one that plays any game.
    const YamlNode* entry() const;
    // Its entries for all games, and that for the task's game or else null.
    const YamlNode& games() const { return entry()->at("games"); }
    const YamlNode* game_of(const Task& task) const {
        const EngineSpec* engine = task.engine();
        return games().find(engine != nullptr && !engine->shipped.empty() ? engine->shipped : task.subject());
    }
    // Why it cannot play the task's game under the task's rules, if it cannot.
    std::optional<std::string> why_unplayable(const Task& task) const;
};

extern const Interface moveun_interface;

// Throws InputError for an unknown name.
const Interface& interface_named(std::string_view name);
// For a whole program.
const Interface& detect_interface(const SourceList& files, const Task& task);

// The interface's own, or the task's. Null where there is none.
const Glue* glue_of(const Task& task, const Interface& interface);
// What it declares that it cannot do.
std::vector<std::string> inabilities(const Task& task, const Interface& interface);

// Adds every file of a folder below kits/ to the recipe's `kit_folder`.
void add_kit(const fs::path& folder, Recipe& recipe);

}  // namespace arbiter
