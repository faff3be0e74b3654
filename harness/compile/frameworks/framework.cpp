#include "harness/compile/frameworks/framework.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "harness/compile/frameworks/glue.hpp"

namespace arbiter {
namespace {

// A program that talks to the referee itself is never adapted, whatever else was handed in with it.
bool talks_to_referee(const SourceList& picked, const Task& task) {
    return (may_read_input(picked) && std::ranges::any_of(picked, parses_turn)) ||
           (moveun_interface.game_of(task) != nullptr && moveun_interface.detects(picked));
}

SourceList written_in(Syntax syntax, SourceList files) {
    std::erase_if(files, [&](const SourceFile* file) { return file->language->syntax != syntax; });
    return files;
}

bool has_adapter(const Interface& interface) {
    return interface.name == "adapter" || interface.name == csc421_framework.interface.name ||
           (interface.shipped != nullptr && !interface.shipped->glue.is_driver);
}

std::vector<const Interface*> detect_frameworks(const SourceList& picked, const Task& task) {
    std::vector<const Interface*> found;
    const auto consider = [&](const Interface& interface, Syntax syntax, const auto& recognises) {
        const SourceList own = written_in(syntax, picked);
        if (has_adapter(interface) && (interface.game_of(task) != nullptr || own.size() == picked.size()) &&
            recognises(own)) {
            found.push_back(&interface);
        }
    };
    consider(csc421_framework.interface, csc421_framework.syntax,
             [&](const SourceList& own) { return csc421_framework.recognises(own, task); });
    for (const ShippedInterface& shipped : shipped_interfaces()) {
        consider(interface_named(shipped.name), Syntax::python,
                 [&](const SourceList& own) { return !files_for(shipped, own, task).empty(); });
    }
    prefer(found, [&](const Interface* interface) { return interface->game_of(task) != nullptr; });
    return found.empty() || talks_to_referee(picked, task) ? decltype(found){} : found;
}

}  // namespace

std::optional<Recipe> plan_through_framework(const Contents& contents, const Task& task,
                                             const std::vector<Language>& languages) {
    if (contents.picked.empty()) {
        return std::nullopt;
    }
    SourceList picked = picked_sources(pointers_to(contents.sources));
    // An untouched starter that speaks the protocol does not speak for the student's own code.
    SourceList written = picked;
    prefer_written(written, pointers_to(contents.sources));
    std::erase_if(picked, [&](const SourceFile* file) {
        return std::ranges::count(written, file) == 0 && parses_turn(file);
    });
    const std::vector<const Interface*> found = task.interface.empty()
                                                    ? detect_frameworks(picked, task)
                                                    : std::vector{&interface_named(task.interface)};
    if (found.empty() || !has_adapter(*found.front())) {
        return std::nullopt;
    }
    if (found.size() > 1) {
        return needs_review(fmt::format(
            R"(there is code for both {} and {}; pick one with the task's "interface" or "files")",
            found[0]->name, found[1]->name));
    }
    const Interface& interface = *found.front();
    Recipe recipe = interface.shipped != nullptr ? plan_shipped_adapter(*interface.shipped, contents, task)
                    : interface.name == "adapter"
                        ? plan_own_adapter(contents, task, languages)
                        : csc421_framework.plan(written_in(csc421_framework.syntax, picked), contents, task);
    recipe.interface = &interface;
    if (recipe.status == ProgramStatus::needs_review) {
        recipe.message = fmt::format("cannot be played through {}: {}", interface.name, recipe.message);
    }
    return recipe;
}

void add_check(Recipe& recipe) {
    recipe.texts[check_script] = read_file(data_directory() / "kits/check.sh");
    recipe.is_checked = true;
}

void apply_findings(Candidate& candidate) {
    // The student's code could write to the file, so it is not trusted.
    constexpr std::size_t most_read = 8000;
    constexpr std::size_t longest_line = 600;
    const fs::path folder = candidate.program.folder;
    const bool is_checked = fs::exists(folder / check_script);
    if (!is_checked && !candidate.is_made) {
        return;
    }
    const bool is_written = fs::is_regular_file(fs::symlink_status(folder / findings_file));
    const std::string findings = is_written ? read_file(folder / findings_file).substr(0, most_read) : "";
    bool is_done = false;
    for (const std::string& line : split(findings, '\n')) {
        const std::string text = printable(line.substr(line.find(' ') + 1, longest_line));
        if (line.starts_with("review ")) {
            candidate.status = ProgramStatus::needs_review;
            candidate.message =
                is_checked ? "cannot be played through " + candidate.interface + ": " + text : text;
            candidate.message +=
                candidate.resembles.empty() ? "" : "; it looks like code for " + candidate.resembles;
        } else if (line.starts_with("note ")) {
            candidate.notes.push_back(text);
        }
        is_done = is_done || line.starts_with("done");
    }
    if (is_checked && !is_done) {
        candidate.notes.emplace_back(
            "the check before play did not finish: the program exited, or ran on without returning");
    }
}

}  // namespace arbiter
