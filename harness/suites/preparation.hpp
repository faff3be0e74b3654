#pragma once

#include <functional>

#include "common/files.hpp"
#include "common/yaml_node.hpp"
#include "harness/assignment/task.hpp"

namespace arbiter {

// What the suites of one config share while they are prepared.
struct Preparation {
    fs::path folder;  // the config's own, absolute
    std::uint64_t seed = 0;
    std::string secret;
    const Game* game = nullptr;  // of the task at hand, unless it has an engine or no game
    // Readies a reference player of that task for these starts. Returns a digest of it if it is one of the
    // staff's.
    std::function<std::string(const std::string& name, const std::vector<std::string>& starts,
                              const LeadIns& lead_ins)>
        ready_player;
    std::int64_t games = 0;  // in the suites so far
    std::vector<fs::path> inputs;
    std::vector<std::string> warnings;  // of what does no harm to a score
    // Whether students have that player: a reference player, or one of the staff's that is shared.
    std::function<bool(const std::string& name)> is_open_player;
    bool takes_openings = false;  // the task's interface does
    // Each input is also noted here, unless this is null.
    std::vector<fs::path>* noted = nullptr;

    // The file or folder that the node names, which is added to `inputs`.
    fs::path input(const YamlNode& node);
    // The file itself, or those below a folder that have one of the extensions; each with a name for reports.
    std::vector<std::pair<std::string, fs::path>> files_at(const YamlNode& node,
                                                           const std::vector<std::string>& extensions);
    // The seed of a suite that leaves something to chance, if it is hidden.
    std::uint64_t hidden_seed() const;
    void warn(const YamlNode& place, const std::string& warning);
};

// As Preparation::files_at, for a path that `node` leads to.
std::vector<std::pair<std::string, fs::path>> files_in(const fs::path& path, const YamlNode& node,
                                                       const std::vector<std::string>& extensions);

// Adds a start for a puzzle's instance or a judge's test, and returns it. Blames `place` if it is taken.
std::string add_case(const YamlNode& place, const std::string& name, Suite& suite);
std::string too_many_games();

}  // namespace arbiter
