// Python frameworks in which a player is one function: CS50 AI's and AIMA's. They share kits/python.

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

struct FoundFunction {
    const SourceFile* file;
    PythonFunction function;
};

using Functions = std::vector<FoundFunction>;

Functions functions_in(const SourceList& files) {
    Functions found;
    for (const SourceFile* file : files) {
        for (PythonFunction& function : python_functions(file->text)) {
            // A later definition replaces an earlier one.
            std::erase_if(found, [&](const FoundFunction& each) {
                return each.file == file && each.function.name == function.name;
            });
            found.push_back({file, std::move(function)});
        }
    }
    return found;
}

// Defined by `def`, or failing that by an assignment.
Functions functions_named(const std::string& name, const SourceList& files) {
    Functions found = functions_in(files);
    std::erase_if(found, [&](const FoundFunction& each) { return each.function.name != name; });
    const bool is_defined = !found.empty();
    for (const SourceFile* file : files) {
        const std::string text = "\n" + replace_all(file->text, " =", "=");
        if (!is_defined && text.find("\n" + name + "=") != std::string::npos) {
            found.push_back({file, {.name = name}});
        }
    }
    return found;
}

bool has_word(const SourceFile& file, std::initializer_list<std::string_view> words) {
    return has_any_word(tokenize(file.text, Syntax::python), words);
}

// A program that reads input may be a player itself, so it is adapted only if it clearly uses the framework.
bool is_adaptable(const SourceFile& file, const SourceList& picked, bool clearly_uses_framework) {
    return std::ranges::none_of(picked, [&](const SourceFile* user) {
        return user->outline.may_read_input && (&file == user || is_used(file, {user})) &&
               (!clearly_uses_framework ||
                (has_word(*user, {"stdin", "fileinput"}) && !has_word(file, {"initial_state"})));
    });
}

Recipe adapt(const std::string& framework, const Functions& found, const std::string& wanted,
             const Contents& contents) {
    if (found.empty()) {
        return needs_review(fmt::format("looked for {} in {}", wanted, list_names(contents.picked)));
    }
    const std::vector<std::string> names = mapped(found, [](const FoundFunction& each) {
        return fmt::format("{} in {}", each.function.name, each.file->name);
    });
    if (found.size() > 1) {
        return needs_review(fmt::format(
            R"(looked for {}, but found several: {}; pick one with the task's "function" or "files")", wanted,
            list_names(names)));
    }
    Recipe recipe{.notes = {fmt::format("the function {} was graded, not the script", names.front())}};
    lay_out_sources(with_dependencies(*found.front().file, pointers_to(contents.sources)), contents.sources,
                    recipe);
    add_kit("python", recipe);
    add_kit(framework, recipe);
    add_check(recipe);
    for (const auto& [name, text] : recipe.texts) {
        if (name.starts_with(kit_folder) && name.ends_with(".py")) {
            recipe.compiled.push_back(name);
        }
    }
    recipe.arguments = {framework, recipe.main, found.front().function.name};
    recipe.main = kit_folder + "/arbiter_adapter.py";
    recipe.startup = 30ms;
    return recipe;
}

namespace cs50 {

std::string function_name(const Task& task) {
    return task.function.empty() ? "minimax" : task.function;
}

bool is_starter_code(const SourceFile& file) {
    static const std::set<std::string> names = {"initial_state", "player",   "actions", "result",
                                                "winner",        "terminal", "utility"};
    return std::ranges::count_if(python_functions(file.text), [](const PythonFunction& function) {
               return names.contains(function.name);
           }) >= 4;
}

bool recognises(const SourceList& picked, const Task& task) {
    const Functions named = functions_named(function_name(task), picked);
    return std::ranges::any_of(picked, [&](const SourceFile* file) {
        const bool has_function = std::ranges::any_of(named, [&](const FoundFunction& each) {
            return each.file == file && each.function.required.size() == 1;
        });
        const bool is_clear =
            is_starter_code(*file) || (has_function && base_name(file->name) == "tictactoe.py");
        return (has_function || is_clear) && is_adaptable(*file, picked, is_clear);
    });
}

Recipe plan(const SourceList& picked, const Contents& contents, const Task& task) {
    Functions found = functions_named(function_name(task), picked);
    prefer(found, [](const FoundFunction& each) { return base_name(each.file->name) == "tictactoe.py"; });
    return adapt("cs50", found, fmt::format("the Python function {}(board)", function_name(task)), contents);
}

}  // namespace cs50

namespace aima {

bool is_named_player(const FoundFunction& each) {
    return lower_case(each.function.name).find("player") != std::string::npos;
}

bool is_from_textbook(const FoundFunction& each) {
    static const std::set<std::string> names = {"query_player",     "random_player", "alpha_beta_player",
                                                "alphabeta_player", "minmax_player", "expect_minmax_player",
                                                "mcts_player"};
    return base_name(each.file->name).starts_with("games") && names.contains(each.function.name);
}

Functions players_in(const SourceList& picked, const Task& task) {
    if (!task.function.empty()) {
        Functions found = functions_named(task.function, picked);
        prefer(found, std::not_fn(is_from_textbook));
        return found;
    }
    const Functions all = functions_in(picked);
    // A function that another calls is a helper, unless the caller takes no arguments, like a test or a main.
    const auto is_helper = [](const FoundFunction& each, const Functions& callers) {
        return std::ranges::any_of(callers, [&](const FoundFunction& caller) {
            return caller.function.name != each.function.name && !caller.function.required.empty() &&
                   caller.function.calls.contains(each.function.name);
        });
    };
    Functions found;
    std::ranges::copy_if(all, std::back_inserter(found), [&](const FoundFunction& each) {
        const std::vector<std::string>& required = each.function.required;
        const bool is_pair = required.size() == 2 && required[0] != "state" && required[1] != "game";
        return is_pair && !each.function.calls.contains("input") &&
               (is_named_player(each) ||
                (required[0] == "game" && required[1] == "state" && !is_helper(each, all)));
    });
    prefer(found, std::not_fn(is_from_textbook));
    prefer(found, is_named_player);
    prefer(found,
           [rivals = found, &is_helper](const FoundFunction& each) { return !is_helper(each, rivals); });
    prefer(found, [](const FoundFunction& each) { return each.function.name != "random_player"; });
    return found;
}

bool recognises(const SourceList& picked, const Task& task) {
    return std::ranges::any_of(players_in(picked, task), [&](const FoundFunction& each) {
        const bool is_clear =
            each.file->outline.needs.contains("games") || has_word(*each.file, {"terminal_test"});
        const std::vector<std::string>& required = each.function.required;
        const bool fits = is_clear ||
                          (required.size() == 2 && (required[0] == "game" || !task.function.empty())) ||
                          (required.size() == 2 && has_word(*each.file, {"moves", "actions"}) &&
                           !cs50::is_starter_code(*each.file));
        return fits && is_adaptable(*each.file, picked, is_clear);
    });
}

Recipe plan(const SourceList& picked, const Contents& contents, const Task& task) {
    const std::string name = task.function.empty() ? "f" : task.function;
    const std::string wanted = fmt::format("a Python function {}(game, state)", name);
    return adapt("aima", players_in(picked, task), wanted, contents);
}

}  // namespace aima
}  // namespace

const Framework cs50_framework = {{"cs50"}, Syntax::python, cs50::recognises, cs50::plan};
const Framework aima_framework = {{"aima"}, Syntax::python, aima::recognises, aima::plan};

}  // namespace arbiter
