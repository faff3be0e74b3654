#include <fmt/core.h>

#include <algorithm>

#include "common/clutter.hpp"
#include "harness/compile/contents.hpp"
#include "harness/compile/recipe.hpp"

namespace arbiter {
namespace {

bool is_mentioned(const DataFile& file, const Recipe& recipe) {
    const std::string name = fs::path(file.name).filename();
    return std::ranges::any_of(recipe.texts, [&](const auto& text) {
        return !text.first.starts_with(kit_folder) &&
               (file.needs_naming ? has_quoted(text.second, name)
                                  : text.second.find(name) != std::string::npos);
    });
}

// Files that the source mentions come first, as scratch space may run out.
std::vector<DataFile> wanted_data(std::vector<DataFile> data, const Recipe& recipe) {
    const auto unmentioned =
        std::ranges::stable_partition(data, [&](const DataFile& file) { return is_mentioned(file, recipe); });
    const auto is_unwanted = [](const DataFile& file) { return !file.is_picked || file.needs_naming; };
    data.erase(std::ranges::remove_if(unmentioned, is_unwanted).begin(), data.end());
    return data;
}

bool is_name_free(const std::string& name, const Recipe& recipe) {
    const auto collides = [&](const auto& file) {
        return (file.first + "/").starts_with(name + "/") || name.starts_with(file.first + "/");
    };
    return std::ranges::none_of(recipe.texts, collides) && std::ranges::none_of(recipe.copies, collides);
}

// The student may have run the program from any folder above its source, so each data file is copied under
// its path relative to each of those. Java's builds also put the folders of resources on the class path.
std::vector<std::string> data_folders(const Recipe& recipe) {
    std::vector<std::string> prefixes;
    for (fs::path folder = recipe.originals.front(); !folder.empty();) {
        folder = folder.parent_path();
        prefixes.push_back(folder.empty() ? "" : folder.string() + "/");
    }
    for (const std::string& prefix :
         recipe.language->syntax == Syntax::java ? prefixes : std::vector<std::string>()) {
        prefixes.insert(prefixes.end(), {prefix + "resources/", prefix + "res/"});
    }
    return prefixes;
}

// The program may look for the task's support beside its source, or in its working folder.
void add_supplied(const Contents& contents, const Task& task, Recipe& recipe) {
    std::string names;
    for (const auto& [name, bytes] : contents.support) {
        recipe.texts.emplace(name, bytes);
        names += name + '\n';
    }
    if (!contents.support.empty()) {
        recipe.has_glue = true;
        for (const auto& [name, bytes] : task.as<GameTask>()->support) {
            if (language_of_source(name, {*recipe.language}) == nullptr &&
                recipe.texts.emplace(name, bytes).first->second == bytes) {
                recipe.data_files.push_back(name);
            }
        }
    }
    if (recipe.is_checked && recipe.language->syntax == Syntax::python) {
        recipe.texts[kit_folder + "/supplied"] = names;
    }
    if (!contents.replaced.empty()) {
        recipe.notes.push_back(
            fmt::format("ignored {}: the course supplies its own", list_names(contents.replaced)));
    }
}

}  // namespace

void add_data(const Contents& contents, const Task& task, Recipe& recipe) {
    add_supplied(contents, task, recipe);
    Bytes space = task.limits.scratch;
    for (const Suite& suite : task.suites) {
        space = std::min(space, suite.limits.scratch);
    }
    const std::vector<DataFile> data = wanted_data(contents.data, recipe);
    std::set<std::string> left_out;
    for (const std::string& prefix : data_folders(recipe)) {
        for (const DataFile& file : data) {
            const std::string name = file.name.starts_with(prefix) ? file.name.substr(prefix.size()) : "";
            if (name.empty() || !is_name_free(name, recipe)) {
                continue;
            }
            const Bytes page = 4 * kibibyte;
            if (file.size + page <= space) {
                space -= file.size + page;
                recipe.copies[name] = file.name;
                recipe.data_files.push_back(name);
            } else if (std::ranges::count(recipe.copies, file.name,
                                          &decltype(recipe.copies)::value_type::second) == 0) {
                left_out.insert(file.name);
            }
        }
    }
    for (const std::string& jar :
         recipe.language->syntax == Syntax::java ? contents.jars : std::vector<std::string>()) {
        recipe.copies[fmt::format("{}/lib/{}.jar", kit_folder, recipe.copies.size())] = jar;
    }
    if (!left_out.empty()) {
        recipe.notes.push_back("too large for the scratch folder, so left out: " +
                               list_names({left_out.begin(), left_out.end()}));
    }
}

}  // namespace arbiter
