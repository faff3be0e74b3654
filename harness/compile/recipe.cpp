#include "harness/compile/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/compile/contents.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/frameworks/java.hpp"
#include "harness/compile/interfaces/interface.hpp"

namespace arbiter {
namespace {

Recipe without_program(const Contents& contents, const Task& task, const std::vector<Language>& languages) {
    if (contents.picked.empty()) {
        return {.status = ProgramStatus::missing,
                .message = task.files.empty() ? "no file was handed in"
                                              : "no file matches " + join(task.files, " or ")};
    }
    std::vector<std::string> extensions;
    for (const Language& language : languages) {
        extensions.insert(extensions.end(), language.extensions.begin(), language.extensions.end());
    }
    return needs_review(
        fmt::format("found no program in {}; looked for source ({}), a Linux executable or a #! script",
                    list_names(contents.picked), join(extensions, " ")));
}

const Interface& interface_for(const Task& task, const SourceList& files) {
    return task.interface.empty() ? detect_interface(files) : interface_named(task.interface);
}

// Drops the student's copies of what the interface supplies, and returns their names.
std::vector<std::string> drop_supplied(Contents& contents, const Task& task) {
    const Interface& interface = interface_for(task, pointers_to(contents.sources));
    std::vector<std::string> dropped;
    const auto drop = [&](const std::string& name) {
        return interface.supplies(name) && !dropped.emplace_back(name).empty();
    };
    std::erase_if(contents.sources, [&](const SourceFile& file) {
        const bool is_whole_submission = contents.picked.size() == 1;
        return !is_whole_submission && (file.is_header || file.outline.is_main == IsMain::no) &&
               drop(file.name);
    });
    std::erase_if(contents.data, [&](const DataFile& file) { return drop(file.name); });
    return dropped;
}

Recipe from_source(Contents& contents, const Task& task) {
    const std::vector<std::string> skipped = narrow_to_puzzle(contents.sources, task);
    const auto is_left = [](const SourceFile& file) {
        return file.is_picked && file.outline.is_main != IsMain::no;
    };
    if (!skipped.empty() && std::ranges::none_of(contents.sources, is_left)) {
        return needs_review(fmt::format("looked for a program for {}, but found only games: {}",
                                        task.subject(), list_names(skipped)));
    }
    const Choice choice = choose_program(contents.sources);
    if (choice.files.empty()) {
        return needs_review(choice.problem);
    }
    Recipe recipe{.interface = &interface_for(task, choice.files)};
    if (!choice.note.empty()) {
        recipe.notes.push_back(choice.note);
    }
    if (!contents.executables.empty()) {
        recipe.notes.push_back("built from source, and ignored " + list_names(contents.executables));
    }
    if (!skipped.empty()) {
        recipe.notes.push_back(fmt::format("chose {} over {}, as the program for this puzzle",
                                           choice.files.front()->name, list_names(skipped)));
    }
    if (uses_csp(choice.files)) {
        lay_out_with_framework(csp_framework, *choice.files.front(), contents.sources, recipe);
    } else {
        lay_out_sources(choice.files, contents.sources, recipe);
    }
    return recipe;
}

Recipe from_executable(Contents& contents, const Submission& submission, const Task& task,
                       const std::vector<Language>& languages) {
    if (contents.executables.size() > 1) {
        return needs_review(ambiguity_message(list_names(contents.executables)));
    }
    const std::string name = contents.executables.front();
    const std::string head = read_head(submission.folder / name);
    if (const Language* language = language_of_script(head, languages)) {
        contents.sources.push_back(read_source(submission, name, *language));
        contents.executables.clear();
        return from_source(contents, task);
    }
    if (const auto problem = why_unrunnable(head)) {
        return needs_review(name + " " + *problem);
    }
    return {.language = &*std::ranges::find(languages, "executable", &Language::name),
            .interface = &interface_for(task, {}),
            .originals = {name},
            .copies = {{name, name}},
            .main = name};
}

bool is_mentioned(const std::string& file, const Recipe& recipe) {
    const std::string name = fs::path(file).filename();
    return std::ranges::any_of(recipe.texts,
                               [&](const auto& text) { return text.second.find(name) != std::string::npos; });
}

// Files that the source mentions come first, as scratch space may run out.
std::vector<DataFile> wanted_data(std::vector<DataFile> data, const Recipe& recipe) {
    const auto unmentioned = std::ranges::stable_partition(
        data, [&](const DataFile& file) { return is_mentioned(file.name, recipe); });
    data.erase(std::ranges::remove(unmentioned, false, &DataFile::is_picked).begin(), data.end());
    return data;
}

bool is_name_free(const std::string& name, const Recipe& recipe) {
    const auto collides = [&](const auto& file) {
        return (file.first + "/").starts_with(name + "/") || name.starts_with(file.first + "/");
    };
    return std::ranges::none_of(recipe.texts, collides) && std::ranges::none_of(recipe.copies, collides);
}

// The student may have run the program from any folder above its source, so each data file is copied under
// its path relative to each of those.
void add_data(const Contents& contents, const Task& task, Recipe& recipe) {
    Bytes space = task.limits.scratch;
    for (const Suite& suite : task.suites) {
        space = std::min(space, suite.limits.scratch);
    }
    const std::vector<DataFile> data = wanted_data(contents.data, recipe);
    std::set<std::string> left_out;
    for (fs::path folder = recipe.originals.front(); !folder.empty();) {
        folder = folder.parent_path();
        const std::string prefix = folder.empty() ? "" : folder.string() + "/";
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
    if (!left_out.empty()) {
        recipe.notes.push_back("too large for the scratch folder, so left out: " +
                               list_names({left_out.begin(), left_out.end()}));
    }
}

}  // namespace

Recipe needs_review(std::string message) {
    return {.status = ProgramStatus::needs_review, .message = std::move(message)};
}

Recipe plan_recipe(const Submission& submission, const Task& task, const std::vector<Language>& languages) {
    if (!submission.problem.empty()) {
        return needs_review(submission.problem);
    }
    Contents contents = read_contents(submission, task, languages);
    if (contents.has_too_much_source) {
        return needs_review("there is more than " + format_bytes(most_source) + " of source");
    }
    if (std::optional<Recipe> adapted = plan_through_framework(contents, task)) {
        if (adapted->status == ProgramStatus::ready) {
            add_data(contents, task, *adapted);
        }
        return *adapted;
    }
    const std::vector<std::string> supplied = drop_supplied(contents, task);
    const bool has_source = !picked_sources(pointers_to(contents.sources)).empty();
    Recipe recipe = has_source                      ? from_source(contents, task)
                    : !contents.executables.empty() ? from_executable(contents, submission, task, languages)
                                                    : without_program(contents, task, languages);
    if (recipe.status != ProgramStatus::ready) {
        return recipe;
    }
    if (!supplied.empty()) {
        recipe.notes.push_back(fmt::format("ignored {}: the grader supplies its own", list_names(supplied)));
    }
    add_data(contents, task, recipe);
    recipe.interface->adapt(recipe);
    return recipe;
}

}  // namespace arbiter
