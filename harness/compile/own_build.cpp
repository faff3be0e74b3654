// Programs that say themselves how they are built.

#include <algorithm>

#include "common/clutter.hpp"
#include "harness/compile/contents.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/compile/recipe.hpp"

namespace arbiter {

namespace {

bool runs_whole_programs(const Task& task) {
    const Glue* glue = task.interface.empty() ? nullptr : glue_of(task, interface_named(task.interface));
    return task.interface.empty() || task.interface == "protocol" || (glue != nullptr && glue->is_driver);
}

}  // namespace

std::optional<Recipe> plan_make(const Submission& submission, const Task& task,
                                const std::vector<Language>& languages) {
    std::vector<std::string> makefiles = submission.files;
    std::erase_if(makefiles, [](const std::string& file) {
        return base_name(file) != "makefile" && base_name(file) != "gnumakefile";
    });
    if (makefiles.empty() || !submission.problem.empty() || task.has_scripts || !is_installed("make") ||
        !runs_whole_programs(task)) {
        return std::nullopt;
    }
    Contents contents = read_contents(submission, task, languages);
    const SourceList sources = picked_sources(pointers_to(contents.sources));
    const auto is_c = [](const SourceFile* file) { return file->language->syntax == Syntax::c; };
    const auto is_another_tasks = [&](const SourceFile& file) {
        return !file.is_picked && is_c(&file) && file.outline.is_main == IsMain::yes;
    };
    // The Makefile may be a starter's, beside the student's program in another language.
    const auto is_rival = [&](const SourceFile* file) {
        return !is_c(file) && !file->is_starter && parses_turn(file);
    };
    if (contents.has_too_much_source || std::ranges::none_of(sources, is_c) ||
        std::ranges::any_of(sources, is_rival) || std::ranges::any_of(contents.sources, is_another_tasks) ||
        detect_interface(sources, task).channel != Channel::protocol) {
        return std::nullopt;
    }
    const fs::path makefile = std::ranges::min(
        makefiles, {}, [](const std::string& file) { return std::ranges::count(file, '/'); });
    Recipe recipe{
        .language = (*std::ranges::find_if(sources, is_c))->language,
        .interface =
            task.interface.empty() ? &detect_interface(sources, task) : &interface_named(task.interface),
        .originals = {makefile},
        .notes = {"built by " + makefile.string() + ", since the plain build failed or never answered"},
        .reads_no_input = task.interface != "driver" && !may_read_input(pointers_to(contents.sources)),
        .texts = {{make_script, read_file(data_directory() / "kits/make.sh")}},
        .commands = {
            {{"/bin/sh", make_script, "./" + makefile.parent_path().string(), makefile.filename()}}}};
    for (const SourceFile& file : contents.sources) {
        recipe.texts[file.name] = file.text;
        if (file.is_picked && !is_c(&file) && file.outline.is_main != IsMain::no) {
            recipe.passed_over.push_back(file.name);
        }
    }
    std::ranges::copy_if(contents.unrun, std::back_inserter(recipe.passed_over),
                         [&](const std::string& file) { return file != makefile; });
    // What an earlier build left would look up to date.
    std::erase_if(contents.data,
                  [](const DataFile& file) { return file.needs_naming && !is_document(file.name); });
    add_data(contents, task, recipe);
    for (const std::string& file : submission.files) {
        if (!recipe.texts.contains(file) && !is_document(file) &&
            !read_head(submission.folder / file).starts_with("\177ELF") && !file.ends_with(".o") &&
            !file.ends_with(".d") &&
            (file.find('.') != std::string::npos || std::ranges::count(makefiles, file) > 0)) {
            recipe.copies.emplace(file, file);
        }
    }
    return recipe;
}

Recipe plan_scripts(const Submission& submission, const std::vector<Language>& languages) {
    Recipe recipe{.language = &*std::ranges::find(languages, "executable", &Language::name),
                  .interface = &interface_named("protocol"),
                  .originals = submission.files,
                  .main = "run"};
    for (const std::string& file : submission.files) {
        recipe.copies[file] = file;
    }
    if (recipe.copies.contains("build")) {
        recipe.commands = {{{"/bin/sh", "-c", "./build"}}};
    }
    return recipe;
}

}  // namespace arbiter
