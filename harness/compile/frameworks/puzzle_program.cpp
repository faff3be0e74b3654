
#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/frameworks/java.hpp"

namespace arbiter {
namespace {

bool mentions_puzzle(const std::string& text, const std::string& puzzle) {
    const std::string lower = lower_case(text);
    return std::ranges::any_of(
        split(puzzle, '-'), [&](const std::string& word) { return lower.find(word) != std::string::npos; });
}

}  // namespace

std::vector<std::string> narrow_to_puzzle(std::vector<SourceFile>& sources, const Task& task) {
    const SourceList all = pointers_to(sources);
    SourceList mains = picked_sources(all);
    std::erase_if(mains, [&](const SourceFile* file) {
        return file->outline.is_main == IsMain::no ||
               (file->outline.is_main == IsMain::unless_used && is_used(*file, all));
    });
    if (task.as<PuzzleTask>() == nullptr || mains.size() > most_main_files) {
        return {};
    }
    SourceList candidates = mains;
    std::erase_if(candidates, [&](const SourceFile* main) {
        const SourceList program = with_dependencies(*main, all);
        return !uses_csp({main}) && !mentions_puzzle(main->text, task.subject()) &&
               !find_subclasses("Game", program, all).empty();
    });
    prefer(candidates, [&](const SourceFile* main) { return find_subclasses("Game", {main}, all).empty(); });
    prefer(candidates, [&](const SourceFile* main) {
        return std::ranges::any_of(with_dependencies(*main, all), [&](const SourceFile* file) {
            return mentions_puzzle(base_name(file->name) + file->text, task.subject());
        });
    });
    prefer(candidates, [&](const SourceFile* main) {
        return std::ranges::any_of(with_dependencies(*main, all), [&](const SourceFile* file) {
            return mentions_puzzle(base_name(file->name), task.subject());
        });
    });
    std::vector<std::string> skipped;
    for (SourceFile& file : sources) {
        if (std::ranges::count(mains, &file) > std::ranges::count(candidates, &file)) {
            file.is_picked = false;
            skipped.push_back(file.name);
        }
    }
    return skipped;
}

}  // namespace arbiter
