#include "harness/compile/frameworks/framework.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace arbiter {
namespace {

// A program that talks to the referee itself is never adapted, whatever else was handed in with it.
bool talks_to_referee(const SourceList& picked, const Task& task) {
    return (may_read_input(picked) && std::ranges::any_of(picked, parses_turn)) ||
           (moveun_interface.game_of(task) != nullptr && moveun_interface.detects(picked));
}

SourceList written_for(const Framework& framework, SourceList files) {
    std::erase_if(files, [&](const SourceFile* file) { return file->language->syntax != framework.syntax; });
    return files;
}

std::vector<const Framework*> detect_frameworks(const SourceList& picked, const Task& task) {
    std::vector<const Framework*> found;
    for (const Framework* framework : frameworks) {
        const SourceList own = written_for(*framework, picked);
        const bool is_alone = own.size() == picked.size();
        if ((framework->interface.game_of(task) != nullptr || is_alone) && framework->recognises(own, task)) {
            found.push_back(framework);
        }
    }
    prefer(found, [&](const Framework* framework) { return framework->interface.game_of(task) != nullptr; });
    return found.empty() || talks_to_referee(picked, task) ? decltype(found){} : found;
}

}  // namespace

std::optional<Recipe> plan_through_framework(const Contents& contents, const Task& task) {
    if (contents.picked.empty()) {
        return std::nullopt;
    }
    const SourceList picked = picked_sources(pointers_to(contents.sources));
    std::vector<const Framework*> found(frameworks.begin(), frameworks.end());
    if (task.interface.empty()) {
        found = detect_frameworks(picked, task);
    } else {
        std::erase_if(found, [&](const Framework* each) { return each->interface.name != task.interface; });
    }
    if (found.empty()) {
        return std::nullopt;
    }
    if (found.size() > 1) {
        return needs_review(fmt::format(
            R"(there is code for both {} and {}; pick one with the task's "interface" or "files")",
            found[0]->interface.name, found[1]->interface.name));
    }
    const Framework& framework = *found.front();
    Recipe recipe = framework.plan(written_for(framework, picked), contents, task);
    recipe.interface = &framework.interface;
    if (recipe.status == ProgramStatus::needs_review) {
        recipe.message =
            fmt::format("cannot be played through {}: {}", framework.interface.name, recipe.message);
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
