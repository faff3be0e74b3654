// Lays a course's tests over a student's files. Nothing is compiled: that is up to the command.

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/assignment/tests_task.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/intake/globs.hpp"

namespace arbiter {
namespace {

using Names = std::vector<std::string>;

// "a/b" for a/b.py, a/b.abi3.so and a/b/__init__.py. Empty for a file that Python does not import.
std::string module_of(const fs::path& file) {
    const std::string name = file.filename();
    const std::string stem = name.substr(0, name.find('.'));
    if (file.extension() != ".py" && file.extension() != ".pyc" && file.extension() != ".so") {
        return "";
    }
    return stem == "__init__" ? file.parent_path() : file.parent_path() / stem;
}

bool has_folder(const Files& support, const std::string& folder) {
    const auto next = support.lower_bound(folder + "/");
    return next != support.end() && next->first.starts_with(folder + "/");
}

// Whether it would take the place of a part of the support, or add to a folder of its tests.
bool intrudes(const std::string& file, const Files& support) {
    for (fs::path folder = fs::path(file).parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (support.contains(folder) ||
            (lower_case(folder.filename().string()).starts_with("test") && has_folder(support, folder))) {
            return true;
        }
    }
    const std::string module = module_of(file);
    return has_folder(support, file) || (!module.empty() && (support.contains(module + ".py") ||
                                                             support.contains(module + "/__init__.py")));
}

// Whether a runner would take it for its settings, a plugin, a part of itself or one more test.
bool steers_runner(const std::string& file) {
    static const Names globs{"conftest.py", "pytest.ini",     "pytest.toml", "tox.ini",
                             "setup.cfg",   "pyproject.toml", "/.pytest*",   "/.arbiter",
                             "*.dist-info", "*.egg-info",     "/__init__.py"};
    static const Names modules{
        "sitecustomize", "usercustomize",    "pytest", "_pytest", "pluggy",        "py",
        "unittest",      "gradescope_utils", "json",   "xml",     "arbiter_pytest"};
    const std::string name = fs::path(file).filename();
    return is_picked_by(file, globs) || std::ranges::count(modules, module_of(file)) > 0 ||
           (name.starts_with("test") && (name.ends_with(".py") || name.ends_with(".txt"))) ||
           name.ends_with("_test.py") || name.ends_with("Test.java") || name.ends_with("Tests.java");
}

// Whether the tests look for the student's files in a folder of this name.
bool expects_folder(const Task& task, const std::string& name) {
    const auto& tests = std::get<TestsTask>(task.kind);
    const std::string phrases = fmt::format("from {0} import|from {0}.|import {0}.|\"{0}/|'{0}/| {0}/", name);
    return has_folder(tests.support, name) ||
           mentions(" " + join(task.files, " "), " " + name + "/| /" + name + "/") ||
           std::ranges::any_of(tests.support,
                               [&](const auto& file) { return mentions(file.second, phrases); });
}

// The folder, with its slash, that stands for the top: the one with most copies of the support or, where
// there are none, the one that wraps all of `code`.
std::string root_of(const Names& code, const Submission& submission, const Task& task) {
    std::set<std::string> folders{""};
    for (const std::string& file : code) {
        for (auto slash = file.find('/'); slash != std::string::npos; slash = file.find('/', slash + 1)) {
            folders.insert(file.substr(0, slash + 1));
        }
    }
    const Files& support = std::get<TestsTask>(task.kind).support;
    std::string root;
    std::int64_t most = 0;
    for (const std::string& folder : folders) {
        const auto copies = std::ranges::count_if(submission.files, [&](const std::string& file) {
            return file.starts_with(folder) && support.contains(file.substr(folder.size()));
        });
        if (copies > most) {
            root = folder;
            most = copies;
        }
    }
    for (const std::string& folder : most == 0 ? folders : std::set<std::string>()) {
        if (folder.empty()) {
            continue;
        }
        const std::string name = fs::path(folder).parent_path().filename();
        const auto is_inside = [&](const std::string& file) { return file.starts_with(folder); };
        // "from hw import f" means hw/hw.py, if there is one.
        if (!std::ranges::all_of(code, is_inside) ||
            (expects_folder(task, name) && std::ranges::count(code, folder + name + ".py") == 0)) {
            break;
        }
        root = folder;
    }
    return root;
}

// Two versions of a file that the support names, if there are any.
Names rival_versions(const Recipe& recipe, const Names& code, const Submission& submission,
                     const Files& support) {
    for (const auto& [name, original] : recipe.copies) {
        const auto is_rival = [&, &own = original, &top = name](const std::string& other) {
            return fs::path(other).filename() == top &&
                   read_file(submission.folder / other) != read_file(submission.folder / own);
        };
        const std::string stem = fs::path(name).stem();
        if (const auto rival = std::ranges::find_if(code, is_rival);
            rival != code.end() &&
            std::ranges::any_of(support, [&](const auto& file) { return mentions(file.second, stem); })) {
            return {original, *rival};
        }
    }
    return {};
}

// Its toolchain is what the sandbox shows.
const Language* language_of_tests(const TestsTask& tests, const std::vector<Language>& languages) {
    const Language* python = &*std::ranges::find(languages, "python", &Language::name);
    Names names = mapped(tests.support, &Files::value_type::first);
    std::erase_if(names,
                  [&](const std::string& name) { return language_of_source(name, languages) == nullptr; });
    const bool has_python =
        std::ranges::any_of(names, [](const std::string& name) { return name.ends_with(".py"); });
    return runs_python(tests) || pytest_arguments(tests) || has_python || names.empty()
               ? python
               : language_of_source(names.front(), languages);
}

Command command_of_tests(const TestsTask& tests) {
    Command command = tests.command;
    if (const auto arguments = pytest_arguments(tests)) {
        command = {"{tool}", "{program}/" + kit_folder + "/arbiter_pytest.py"};
        command.insert(command.end(), arguments->begin(), arguments->end());
    } else if (runs_python(tests)) {
        command.front() = "{tool}";
        if (command.size() > 1 && command[1].ends_with(".py")) {
            command.insert(command.begin() + 1, "{program}/" + kit_folder + "/arbiter_script.py");
        }
    } else {
        command.front().insert(0, tests.support.contains(command.front()) ? "./" : "");
        command.insert(command.begin(), "/usr/bin/env");
    }
    return command;
}

}  // namespace

Recipe plan_tests(const Submission& submission, const Task& task, const std::vector<Language>& languages) {
    const auto& tests = std::get<TestsTask>(task.kind);
    const auto pick = submission.picks.find(task.name);
    const Names& globs = pick != submission.picks.end() ? pick->second : task.files;
    Names picked = submission.files;
    std::erase_if(picked, [&](const std::string& file) { return !is_picked_by(file, globs); });
    if (picked.empty()) {
        return {
            .status = pick != submission.picks.end() ? ProgramStatus::needs_review : ProgramStatus::missing,
            .message = globs.empty() ? "no file was handed in" : "no file matches " + join(globs, " ")};
    }
    Names code = picked;
    prefer(code, [&](const std::string& file) { return is_code(file, languages); });
    prefer(code, std::not_fn(steers_runner));
    const std::string root = root_of(code, submission, task);

    Recipe recipe{.language = language_of_tests(tests, languages),
                  .interface = &interface_named(task.interface),
                  .texts = tests.support,
                  .commands = std::vector<Command>(),
                  .run = command_of_tests(tests)};
    add_kit("tests", recipe);
    recipe.texts[kit_folder + "/support.txt"] = join(mapped(tests.support, &Files::value_type::first), "\n");
    Names changed;
    Names ignored;
    for (const std::string& file : picked) {
        const std::string name = file.starts_with(root) ? file.substr(root.size()) : "";
        if (const auto own = tests.support.find(name); own != tests.support.end() && name != tests.results) {
            if (split_words(own->second) != split_words(read_file(submission.folder / file))) {
                changed.push_back(file);
            }
        } else if (name.empty() || name == tests.results ||
                   (!is_asked_for(task, name) && (intrudes(name, tests.support) || steers_runner(name)))) {
            ignored.push_back(file);
        } else {
            recipe.copies[name] = file;
            recipe.originals.push_back(file);
        }
    }
    // The support may hold the starter, or the solution, by mistake.
    if (std::ranges::find_first_of(recipe.originals, code) == recipe.originals.end()) {
        return needs_review(
            "nothing of the student's would be tested, since the support replaces or rules out " +
            list_names(changed.empty() ? code : changed) +
            "; a file that students write must not be in the support");
    }
    if (const Names rivals = rival_versions(recipe, code, submission, tests.support); !rivals.empty()) {
        return needs_review("several versions could be meant: " + list_names(rivals) + "; hand in just one");
    }
    if (!changed.empty()) {
        recipe.notes.push_back(fmt::format("ignored {}: the course supplies its own", list_names(changed)));
    }
    if (!ignored.empty()) {
        recipe.notes.push_back(
            fmt::format("left out {}: tests, settings and files outside the tested folder are not taken",
                        list_names(ignored)));
    }
    return recipe;
}

}  // namespace arbiter
