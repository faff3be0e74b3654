#include "harness/authoring/practice.hpp"

#include "common/text.hpp"
#include "harness/suites/kinds.hpp"

namespace arbiter {
namespace {

void add_sparring(Task& task) {
    constexpr std::size_t most_starts = 5;
    const Tournament& rules = *task.tournament();
    const std::size_t count = std::min(most_starts, rules.starts.size());
    std::vector<std::string> starts;
    for (std::size_t place = 1; place <= count; ++place) {
        starts.push_back(rules.starts[place * rules.starts.size() / count - 1]);
    }
    const GameSpec& game = task.as<GameTask>()->game;
    for (const std::string& name :
         rules.include.empty() || game.seats() == 1 ? std::vector{sparring_partner(game)} : rules.include) {
        const auto digest = rules.digests.find(reference_id(name));
        task.suites.push_back(
            {.name = game.seats() == 1 ? "practice" : "practice against " + replace_all(name, ":", "-"),
             .kind = games_against(name, Value::loss, digest != rules.digests.end() ? digest->second : ""),
             .starts =
                 game.engine ? std::vector{table_against(game, std::vector(game.seats() - 1, name))} : starts,
             .lead_ins = rules.lead_ins,
             .seats = all_seats(game.seats()),
             .limits = rules.limits,
             .max_timeouts = rules.max_timeouts});
    }
}

}  // namespace

Config practice_part(Config config) {
    for (Task& task : config.tasks) {
        std::erase_if(task.suites, [&](const Suite& suite) {
            return suite.hidden || (task.has_program() && suite.starts.empty());
        });
        if (task.tournament() != nullptr) {
            add_sparring(task);
        }
    }
    std::erase_if(config.tasks, [](const Task& task) { return task.suites.empty(); });
    if (config.tasks.empty()) {
        throw InputError(config.path.string() + " has no visible suite, so there is nothing to check");
    }
    config.warnings.clear();  // they are the author's, and may name hidden suites
    return config;
}

}  // namespace arbiter
