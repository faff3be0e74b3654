#include "harness/suites/opponent.hpp"

#include "common/lists.hpp"
#include "games/registry.hpp"

namespace arbiter {
namespace {

const std::string against = "against ";

}  // namespace

ConfigKey opponent_key() {
    return {.name = "opponent",
            .type = KeyType::texts,
            .help = "A reference player, or one of the config's players; under an engine, also a list",
            .choices = {"optimal", "optimal-varied", "random", "greedy", "minimax:4", "mcts:1000"}};
}

ConfigKeys opposed_keys(const Task& task) {
    return (task.engine() != nullptr ? ConfigKeys() : start_keys()) + ConfigKeys{seat_key(), opponent_key()};
}

std::string read_opponents(const Task& task, const ConfigMap& suite, const std::string& usual) {
    const GameSpec& game = task.as<GameTask>()->game;
    if (game.seats() == 1) {
        suite.refuse({"opponent"}, "means nothing in a game with one seat");
        return "";
    }
    const bool has_optimal =
        !game.engine || (!game.engine->program && find_engine(game.name)->traits().is_solved);
    if (suite.find("opponent") == nullptr && !usual.empty() && has_optimal) {
        return usual;
    }
    const YamlNode& node = suite.at("opponent");
    if (node.texts().empty() || (!game.engine && node.texts().size() > 1)) {
        node.fail(game.engine ? "opponent is empty"
                              : "opponent: name one here, and give each other a suite of its own");
    }
    return game.engine ? join(mapped(node.texts(), strategy_name), ", ") : node.texts().front();
}

std::vector<std::string> opponents_in(const std::string& list) {
    return split(replace_all(list, ", ", "\n"), '\n');
}

std::string table_against(const GameSpec& game, const std::vector<std::string>& opponents) {
    return opponents.empty() ? game.name : against + join(opponents, ", ");
}

std::vector<std::string> opponents_at(const GameSpec& game, const std::string& table) {
    return opponents_in(game.seats() > 1 ? table.substr(against.size()) : "");
}

std::string sparring_partner(const GameSpec& game) {
    return game.engine && game.engine->program ? own_copy : "random";
}

// With more opponents than seats they take turns, and with fewer they sit more than once.
std::string prepare_tables(const Task& task, Suite& suite, Preparation& preparation,
                           const std::string& opponents) {
    const GameSpec& game = task.as<GameTask>()->game;
    const std::vector<std::string> names = opponents_in(opponents);
    const YamlNode* given = suite.source->find("opponent");
    const YamlNode& place = given != nullptr ? *given : suite.source->node();
    std::size_t next = 0;
    do {
        std::vector<std::string> table(game.seats() - 1);
        std::ranges::generate(table, [&] { return names[next++ % names.size()]; });
        if (std::ranges::count(suite.starts, table_against(game, table)) > 0) {
            place.fail("opponent lists {} twice", join(table, ", "));
        }
        suite.starts.push_back(table_against(game, table));
    } while (!names.empty() && next % names.size() != 0);
    if (game_count(suite) > most_games_in_a_suite) {
        suite.source->node().fail(too_many_games());
    }
    // Each table and seat must weigh the same.
    const std::int64_t cycle = std::ssize(suite.starts) * std::ssize(suite.seats);
    suite.most_games = (suite.most_games + cycle - 1) / cycle * cycle;
    std::string digests;
    for (const std::string& name : names) {
        digests += place.blame([&] { return preparation.ready_player(name, suite.starts, {}); });
    }
    return digests;
}

void seat_opponents(const Task& task, PlayJob& job) {
    std::vector<Contestant> entrants{job.player};
    std::vector<std::string> names{""};
    for (GameOrder& order : job.games) {
        for (const std::string& name : opponents_at(job.game, order.start)) {
            int entrant = 1;
            while (entrant < std::ssize(names) &&
                   (names[entrant] != name || std::ranges::count(order.seating, entrant) > 0)) {
                ++entrant;
            }
            if (entrant == std::ssize(names)) {
                names.push_back(name);
                entrants.push_back(name == own_copy ? job.player : task.as<GameTask>()->reference(name));
            }
            order.seating.push_back(entrant);
        }
        order.seating.insert(order.seating.begin() + number_of(order.seat), 0);
    }
    job.set_entrants(entrants);
}

}  // namespace arbiter
