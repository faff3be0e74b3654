#include "harness/suites/preparation.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "common/clutter.hpp"
#include "common/digest.hpp"
#include "common/text.hpp"
#include "puzzles/puzzle.hpp"

namespace arbiter {

fs::path Preparation::input(const YamlNode& node) {
    const std::string written = replace_all(std::string(trim(node.text())), "\\", "/");
    fs::path path = (folder / written).lexically_normal();
    path = path.has_filename() ? path : path.parent_path();
    if (written.empty() || ::access(path.c_str(), R_OK) != 0) {
        node.fail("cannot read {}: {} (a path is taken from the config's own folder)",
                  printable(path.string()),
                  written.empty() ? "the path is empty" : std::generic_category().message(errno));
    }
    if (std::ranges::count(inputs, path) == 0) {
        inputs.push_back(path);
    }
    if (noted != nullptr) {
        noted->push_back(path);
    }
    return path;
}

std::vector<std::pair<std::string, fs::path>> Preparation::files_at(
    const YamlNode& node, const std::vector<std::string>& extensions) {
    return files_in(input(node), node, extensions);
}

std::vector<std::pair<std::string, fs::path>> files_in(const fs::path& path, const YamlNode& node,
                                                       const std::vector<std::string>& extensions) {
    if (!fs::is_directory(path)) {
        return {{path.stem(), path}};
    }
    std::vector<std::pair<std::string, fs::path>> files;
    for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
        const fs::path& file = entry->path();
        const std::string extension = lower_case(file.extension().string());
        // Polygon's tests are named 01, 02 and so on.
        const bool is_numbered = extensions.front() == ".in" && parse_integer(file.filename().string());
        if (is_clutter(file.filename())) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() && (is_numbered || std::ranges::count(extensions, extension) > 0)) {
            files.emplace_back(file.lexically_relative(path.parent_path()).replace_extension(), file);
        }
    }
    if (files.empty()) {
        node.fail("there is no {} file in {}", join(extensions, " or "), printable(path.string()));
    }
    // 2 comes before 10.
    std::ranges::sort(files, {}, [](const auto& file) {
        return std::tuple(file.second.parent_path(), parse_integer(file.second.stem().string()), file.second);
    });
    return files;
}

std::uint64_t Preparation::hidden_seed() const {
    return std::stoull(sha256(fmt::format("hidden {} {}", seed, secret)).substr(0, 15), nullptr, 16);
}

void Preparation::warn(const YamlNode& place, const std::string& warning) {
    warnings.push_back(place.place() + ": " + warning);
}

std::string add_case(const YamlNode& place, const std::string& name, Suite& suite) {
    const std::string start = replace_all(printable(name), "\n", " ");
    if (std::ssize(suite.starts) == CaseList::most_cases) {
        place.fail("a suite may have at most {} tests", with_commas(CaseList::most_cases));
    }
    if (std::ranges::count(suite.starts, start) > 0) {
        place.fail("two tests of this suite are named {}", excerpt(start));
    }
    return suite.starts.emplace_back(start);
}

std::string too_many_games() {
    return fmt::format(
        "too many games: a suite may have {} (starts times seats times repeat), and a config {}",
        with_commas(most_games_in_a_suite), with_commas(most_games_in_a_config));
}

}  // namespace arbiter
