#include "harness/compile/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/compile/contents.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/frameworks/glue.hpp"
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
    return task.interface.empty() ? detect_interface(files, task) : interface_named(task.interface);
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

// Python puts only the main file's folder on its path, and refuses relative imports there.
void run_as_package(const SourceList& program, Recipe& recipe) {
    const SourceFile& main = *program.front();
    const auto is_elsewhere = [&](const SourceFile* file) {
        return file->folder() != main.folder() && file->name.find("src/") != std::string::npos;
    };
    const auto is_imported = [&](const fs::path& folder) {
        return std::ranges::any_of(
            program, [&](const SourceFile* file) { return file->outline.needs.contains(folder); });
    };
    const bool is_module = main.outline.imports_relatively;
    if (recipe.language->syntax != Syntax::python ||
        !(is_module || std::ranges::any_of(program, is_elsewhere) ||
          std::ranges::any_of(main.folder(), is_imported))) {
        return;
    }
    const std::string launcher = kit_folder + "/arbiter_launcher.py";
    recipe.texts[launcher] = read_file(data_directory() / "kits/python/arbiter_launcher.py");
    recipe.arguments = {std::exchange(recipe.main, launcher), is_module ? "module" : "script"};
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
    narrow_to_speakers(contents.sources, interface_for(task, picked_sources(pointers_to(contents.sources))),
                       task);
    const Choice choice = choose_program(contents.sources, task.as<GameTask>() != nullptr);
    if (choice.files.empty()) {
        return choice.rivals.empty() ? needs_review(choice.problem) : ambiguous(choice.rivals);
    }
    Recipe recipe{.interface = &interface_for(task, choice.files), .passed_over = choice.passed_over};
    if (recipe.interface->channel == Channel::protocol && glue_of(task, *recipe.interface) == nullptr) {
        recipe.reads_no_input = !may_read_input(choice.files);
        recipe.knows_protocol =
            task.as<GameTask>() == nullptr || std::ranges::any_of(choice.files, parses_turn);
    }
    for (const SourceFile* file : choice.files) {
        if (!file->read_from.empty()) {
            recipe.notes.push_back(fmt::format("read {} as {}", file->read_from, file->name));
        }
    }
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
        run_as_package(choice.files, recipe);
    }
    return recipe;
}

Recipe from_executable(Contents& contents, const Submission& submission, const Task& task,
                       const std::vector<Language>& languages) {
    if (contents.executables.size() > 1) {
        return ambiguous(contents.executables);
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

// Adds what else could be the program, or could say how to build it.
void note_passed_over(const Contents& contents, Recipe& recipe) {
    const auto is_used = [&](const std::string& name) {
        return std::ranges::count(recipe.originals, name) > 0;
    };
    std::ranges::copy_if(contents.unrun, std::back_inserter(recipe.passed_over), std::not_fn(is_used));
}

Recipe plan_program(const Submission& submission, const Task& task, const std::vector<Language>& languages) {
    if (!submission.problem.empty()) {
        return needs_review(submission.problem);
    }
    if (task.as<TestsTask>() != nullptr) {
        return plan_tests(submission, task, languages);
    }
    if (task.has_scripts) {
        return plan_scripts(submission, languages);
    }
    Contents contents = read_contents(submission, task, languages);
    if (contents.has_too_much_source) {
        return needs_review("there is more than " + format_bytes(most_source) + " of source");
    }
    if (contents.picked.empty() && submission.picks.contains(task.name)) {
        return needs_review(fmt::format("{} was picked as the program, but no file matches that",
                                        join(submission.picks.at(task.name), " ")));
    }
    if (std::optional<Recipe> adapted = plan_through_framework(contents, task, languages)) {
        if (adapted->status == ProgramStatus::ready) {
            add_data(contents, task, *adapted);
            note_passed_over(contents, *adapted);
        }
        adapted->resembles =
            resemblance(picked_sources(pointers_to(contents.sources)), task, adapted->interface);
        if (adapted->status != ProgramStatus::ready && !adapted->resembles.empty()) {
            adapted->message += "; it looks like code for " + adapted->resembles;
        }
        return *adapted;
    }
    const std::vector<std::string> supplied = drop_supplied(contents, task);
    const bool has_source = !picked_sources(pointers_to(contents.sources)).empty();
    Recipe recipe = has_source                      ? from_source(contents, task)
                    : !contents.executables.empty() ? from_executable(contents, submission, task, languages)
                                                    : without_program(contents, task, languages);
    if (task.as<GameTask>() != nullptr) {
        recipe.resembles = resemblance(picked_sources(pointers_to(contents.sources)), task, recipe.interface);
    }
    if (recipe.status != ProgramStatus::ready) {
        recipe.message += recipe.resembles.empty() ? "" : "; it looks like code for " + recipe.resembles;
        return recipe;
    }
    if (!supplied.empty()) {
        recipe.notes.push_back(fmt::format("ignored {}: the grader supplies its own", list_names(supplied)));
    }
    add_data(contents, task, recipe);
    note_passed_over(contents, recipe);
    recipe.interface->adapt(recipe);
    return recipe;
}

}  // namespace

Recipe needs_review(std::string message) {
    return {.status = ProgramStatus::needs_review, .message = std::move(message)};
}

Recipe ambiguous(std::vector<std::string> rivals) {
    constexpr std::size_t most_offered = 30;
    Recipe recipe =
        needs_review("several programs could be meant: " + list_names(rivals) +
                     "; hand in just one, or staff can pick it with \"files\" in the adjustments");
    rivals.resize(std::min(rivals.size(), most_offered));
    recipe.rivals = std::move(rivals);
    return recipe;
}

Recipe plan_recipe(const Submission& submission, const Task& task, const std::vector<Language>& languages) {
    Recipe recipe = plan_program(submission, task, languages);
    // A program with a start-up hook of its own must get it in every game.
    if (recipe.status == ProgramStatus::ready && recipe.language->syntax == Syntax::python &&
        task.as<GameTask>() != nullptr && !recipe.texts.contains("sitecustomize.py")) {
        const std::string file = warm_folder + "/sitecustomize.py";
        recipe.texts[file] = read_file(data_directory() / "kits/warm/sitecustomize.py");
        recipe.can_be_warm = true;
    }
    return recipe;
}

}  // namespace arbiter
