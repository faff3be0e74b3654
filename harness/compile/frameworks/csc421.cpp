// A university course's Java framework, for Nim and tic-tac-toe. Its adapter is in kits/csc421.

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/frameworks/java.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

constexpr int default_depth = 9;
const Interface& csc421 = csc421_framework.interface;

// The texts under a key of the game's entry in kits/interfaces.yaml.
std::vector<std::string> setting(const YamlNode* game, std::string_view key) {
    const YamlNode* value = game != nullptr ? game->find(key) : nullptr;
    return value != nullptr ? value->texts() : std::vector<std::string>();
}

bool mentions(const SourceList& files, const std::string& word) {
    return std::ranges::any_of(files,
                               [&](const SourceFile* file) { return file->outline.needs.contains(word); });
}

bool recognises(const SourceList& picked, const Task& /*task*/) {
    return mentions(picked, "getSuccessors") &&
           (mentions(picked, "isWinState") || mentions(picked, "currentState")) &&
           !find_subclasses("Game", picked, picked).empty();
}

// The game that a class's name mentions, if any.
std::string game_named(const FoundClass& found) {
    // "Minimax" contains "nim".
    const std::string name = replace_all(lower_case(found.type->name), "minim", "");
    const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    for (const YamlNode& game : csc421.games().entries()) {
        if (std::ranges::any_of(setting(&game, "words"), has)) {
            return game.key();
        }
    }
    return "";
}

std::string list_classes(const std::vector<FoundClass>& classes) {
    return list_names(mapped(classes, [](const FoundClass& found) {
        return fmt::format("{} in {}", found.type->name, found.file->name);
    }));
}

std::vector<FoundClass> classes_for(const Task& task, std::vector<FoundClass> classes) {
    const std::string game = task.subject();
    std::erase_if(classes, [&](const FoundClass& found) {
        return csc421.game_of(task) != nullptr && !game_named(found).empty() && game_named(found) != game;
    });
    prefer(classes, [&](const FoundClass& found) { return game_named(found) == game; });
    // The same file in two folders is one answer.
    const auto repeats = std::ranges::unique(classes, [](const FoundClass& one, const FoundClass& other) {
        return one.type->name == other.type->name && one.file->text == other.file->text;
    });
    classes.erase(repeats.begin(), repeats.end());
    return classes;
}

// A search class with another name, which the student's game uses in place of Search.
std::optional<FoundClass> custom_search(const SourceFile& game, const SourceList& all) {
    for (const SourceFile* file : with_dependencies(game, all)) {
        const std::vector<JavaClass>& classes = file->outline.classes;
        if (file != &game && classes.size() == 1 && classes.front().name != "Search" &&
            game.outline.needs.contains(classes.front().name) &&
            file->text.find("State bestSuccessorState") != std::string::npos) {
            return FoundClass{file, &classes.front()};
        }
    }
    return std::nullopt;
}

void add_adapter(const std::string& game_class, const std::string& search_class, const Task& task,
                 Recipe& recipe) {
    for (const fs::directory_entry& file : fs::directory_iterator(data_directory() / "kits/csc421/adapter")) {
        recipe.compiled.push_back(fs::path(kit_folder) / file.path().filename());
    }
    std::ranges::sort(recipe.compiled);
    add_kit("csc421/adapter", recipe);
    const YamlNode* game = csc421.game_of(task);
    const YamlNode* own_depth = game != nullptr ? game->find("depth") : nullptr;
    const std::int64_t depth = task.depth > 0         ? task.depth
                               : own_depth != nullptr ? own_depth->integer()
                                                      : default_depth;
    recipe.entry = "arbiter_kit.Adapter";
    recipe.run_options = {"--add-opens=java.base/java.io=ALL-UNNAMED"};
    recipe.arguments = {game_class, search_class, std::to_string(depth), task.subject()};
    for (const std::string& rule : setting(game, "arguments")) {
        recipe.arguments.push_back(std::get<GameTask>(task.kind).game.rules.at(rule));
    }
    recipe.startup = 100ms;
    recipe.notes.insert(
        recipe.notes.begin(),
        fmt::format("the game class {} was graded, not main: it was played through {}.bestSuccessorState({})",
                    game_class, search_class, depth));
    if (!csc421.why_unplayable(task)) {
        add_check(recipe);
    }
}

Recipe plan(const SourceList& picked, const Contents& contents, const Task& task) {
    const SourceList all = pointers_to(contents.sources);
    const std::vector<FoundClass> games = find_subclasses("Game", picked, all);
    const std::vector<FoundClass> fitting = classes_for(task, games);
    if (fitting.empty()) {
        return needs_review(fmt::format("looked for a Java class for {} that extends Game, but found only {}",
                                        task.subject(),
                                        games.empty() ? list_names(contents.picked) : list_classes(games)));
    }
    if (fitting.size() > 1) {
        Recipe recipe = ambiguous(mapped(fitting, [](const FoundClass& each) { return each.file->name; }));
        recipe.message = "several programs could be meant: " + list_classes(fitting) +
                         "; hand in just one, or staff can pick it with \"files\" in the adjustments";
        return recipe;
    }
    const FoundClass game = fitting.front();
    const std::optional<FoundClass> search = custom_search(*game.file, all);
    Recipe recipe;
    const auto parts = lay_out_with_framework(games_framework, *game.file, contents.sources, recipe);
    add_adapter(game.type->full_name, search ? search->type->full_name : parts.at("Search"), task, recipe);
    return recipe;
}

std::optional<std::string> unsupported(const Task& task, const std::string& start, Seat /*seat*/) {
    for (const std::string& coins : setting(csc421.game_of(task), "largest")) {
        if (parse_integer(start.substr(0, start.find(' '))) > parse_integer(coins)) {
            return fmt::format("a csc421 game starts with {} coins, and cannot hold more", coins);
        }
    }
    return std::nullopt;
}

}  // namespace

const Framework csc421_framework = {
    {.name = "csc421", .why_unsupported = unsupported}, Syntax::java, recognises, plan};

}  // namespace arbiter
