#include "harness/compile/frameworks/glue.hpp"

#include <span>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

const std::string driver_folder = kit_folder + "/driver";

void add_terms(const Glue& glue, Recipe& recipe) {
    recipe.has_glue |= !glue.is_driver;
    recipe.tell = glue.tell;
    recipe.setup = glue.setup;
}

void add_python_glue(const Glue& glue, Recipe& recipe, const Files& support = {}) {
    add_kit("glue", recipe);
    for (const auto& [name, text] : recipe.texts) {
        if (name.starts_with(kit_folder + "/arbiter")) {
            recipe.compiled.push_back(name);
        }
    }
    for (const auto& [name, text] : glue.files) {
        // The instructor's own copy of a module or a package takes the place of our stand-in.
        const auto replaces = [top = fs::path(name).begin()->stem()](const auto& own) {
            return fs::path(own.first).begin()->stem() == top && own.first.ends_with(".py");
        };
        if (name != glue.main && std::ranges::any_of(support, replaces)) {
            continue;
        }
        recipe.texts[kit_folder + "/glue/" + name] = text;
        if (name != glue.main && name.ends_with(".py")) {
            recipe.compiled.push_back(kit_folder + "/glue/" + name);
        }
    }
    recipe.main = kit_folder + "/arbiter_start.py";
}

// `wanted` is the function's name, a space, and what to say was looked for.
Recipe adapt_python(const Glue& glue, const SourceList& files, const Contents& contents,
                    const std::string& wanted, const Files& support = {}) {
    SourceList program = files;
    for (const SourceFile* file : files) {
        std::ranges::copy_if(
            with_dependencies(*file, pointers_to(contents.sources)), std::back_inserter(program),
            [&](const SourceFile* needed) { return std::ranges::count(program, needed) == 0; });
    }
    Recipe recipe{.startup = 30ms};
    lay_out_sources(program, contents.sources, recipe);
    // Only the adapter knows which of several it will use, and an error in another must not count.
    recipe.compiled.resize(files.size() == 1 ? recipe.compiled.size() : 0);
    recipe.arguments = {"adapter", glue.main, "function=" + wanted, recipe.main};
    std::transform(files.begin() + 1, files.end(), std::back_inserter(recipe.arguments),
                   [](const SourceFile* file) { return file->name; });
    add_python_glue(glue, recipe, support);
    add_terms(glue, recipe);
    add_check(recipe);
    // The check says whether the adapter can tell them apart.
    recipe.rivals = files.size() > 1 ? mapped(files, &SourceFile::name) : recipe.rivals;
    return recipe;
}

// The files that the adapter imports by name, or else the submission's main one.
SourceList files_to_import(const SourceList& own, const SourceList& adapter, const Contents& contents) {
    SourceList files = own;
    std::erase_if(files, [&](const SourceFile* file) { return !is_used(*file, adapter); });
    if (const Choice choice = files.empty() ? choose_program(contents.sources) : Choice();
        !choice.files.empty() && std::ranges::count(own, choice.files.front()) > 0) {
        return {choice.files.front()};
    }
    return files.empty() ? own : files;
}

// The student's main is renamed, and a file that only tries out the others is left out.
Recipe link_with(std::vector<SourceFile> sources, const std::string& main, const Contents& contents) {
    const std::size_t supplied = sources.size();
    const SourceList students = pointers_to(contents.sources);
    for (SourceFile file : contents.sources) {
        const auto is_same_name = [&](const SourceFile& own) {
            return base_name(own.name) == base_name(file.name);
        };
        if (std::ranges::any_of(std::span(sources).first(supplied), is_same_name)) {
            continue;
        }
        if (file.language->syntax == Syntax::c && file.outline.is_main != IsMain::no) {
            file.is_picked =
                file.is_picked && std::ranges::none_of(students, [&](const SourceFile* other) {
                    return !other->is_header && other->name != file.name && is_used(*other, {&file});
                });
            file.text = fmt::format("#define main unused_main_{}\n#line 1\n{}\n#undef main\n", sources.size(),
                                    file.text);
            file.outline.is_main = IsMain::no;
        }
        sources.push_back(std::move(file));
    }
    Recipe recipe;
    lay_out_sources(
        with_dependencies(*std::ranges::find(sources, main, &SourceFile::name), pointers_to(sources)),
        sources, recipe);
    if (recipe.originals.empty()) {
        return needs_review("the adapter uses none of " + list_names(contents.picked));
    }
    if (recipe.language->syntax == Syntax::java) {
        recipe.arguments = {std::exchange(recipe.entry, "arbiter_kit.GlueStart")};
        for (const auto& [name, text] : recipe.texts) {
            const auto source = std::ranges::find(sources, name, &SourceFile::name);
            if (source == sources.end() || !source->is_supplied) {
                recipe.arguments.push_back(fs::path(name).filename());
            }
        }
        add_kit("java", recipe);
        recipe.compiled.push_back(kit_folder + "/GlueStart.java");
    }
    return recipe;
}

}  // namespace

Recipe plan_shipped_adapter(const ShippedInterface& shipped, const Contents& contents, const Task& task) {
    const std::string function = function_for(shipped, task);
    const std::string wanted = replace_all(shipped.entry.at("looks_for").text(), "{function}", function);
    SourceList files = files_for(shipped, picked_sources(pointers_to(contents.sources)), task);
    prefer_written(files, pointers_to(contents.sources));
    return files.empty()
               ? needs_review(fmt::format("looked for {} in {}", wanted, list_names(contents.picked)))
               : adapt_python(shipped.glue, files, contents, function + " " + wanted,
                              task.as<GameTask>() != nullptr ? task.as<GameTask>()->support : Files());
}

Recipe plan_own_adapter(const Contents& contents, const Task& task, const std::vector<Language>& languages) {
    const Glue& glue = task.as<GameTask>()->glue.value();
    std::vector<SourceFile> adapter;
    for (const auto& [name, bytes] : glue.files) {
        if (auto source = supplied_source(name, bytes, languages)) {
            adapter.push_back(std::move(*source));
        }
    }
    const Language& language = *language_of_source(glue.main, languages);
    SourceList own = pointers_to(contents.sources);
    std::erase_if(own, [&](const SourceFile* file) {
        return !file->is_picked || file->is_supplied || file->language->syntax != language.syntax;
    });
    if (own.empty()) {
        return needs_review(
            fmt::format("looked for source in {} among {}", language.name, list_names(contents.picked)));
    }
    if (language.syntax != Syntax::python) {
        Recipe recipe = link_with(std::move(adapter), glue.main, contents);
        add_terms(glue, recipe);
        return recipe;
    }
    const SourceList files = files_to_import(own, pointers_to(adapter), contents);
    const auto is_rival = [&](const SourceFile* file) {
        return file->stem() == files.front()->stem() && file->text != files.front()->text;
    };
    return std::ranges::any_of(files, is_rival)
               ? ambiguous(mapped(files, &SourceFile::name))
               : adapt_python(glue, files, contents, task.function + " what the adapter needs");
}

Bundle python_driver(const Glue& glue, const Language& python, const Toolchain& toolchain) {
    // Without -I, the student's modules could stand in for the library's.
    Recipe recipe{.language = &python,
                  .interface = &interface_named("protocol"),
                  .run_options = {"-I"},
                  .arguments = {"driver", glue.main},
                  .startup = 50ms};
    add_python_glue(glue, recipe);
    return {make_program(recipe, toolchain), recipe.texts, toolchain.status.version + toolchain.stamp};
}

void add_driver(const Bundle& driver, const Glue& glue, Recipe& recipe) {
    for (const auto& [name, bytes] : driver.files) {
        recipe.texts[driver_folder + "/" + name] = bytes;
    }
    recipe.texts[driver_folder + ".digest"] = driver.digest;
    recipe.driver = driver.program;
    for (std::string& word : recipe.driver->command) {
        word = replace_all(word, "{program}", "{program}/" + driver_folder);
    }
    add_terms(glue, recipe);
}

bool has_error_in(const std::string& log, const std::vector<std::string>& files) {
    return std::ranges::any_of(split(lower_case(log), '\n'), [&](const std::string& line) {
        const auto has = [&](const std::string& words) { return line.find(words) != std::string::npos; };
        // The message after the place may quote any name.
        const std::string place =
            "/" + replace_all(replace_all(line.substr(0, line.find(':')), "'", "/"), " ", "/") + "/";
        return (has("error") || has("undefined")) && std::ranges::any_of(files, [&](const std::string& file) {
                   return place.find("/" + replace_all(base_name(file), " ", "/") + "/") != std::string::npos;
               });
    });
}

}  // namespace arbiter
