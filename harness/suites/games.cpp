
#include "harness/assignment/key.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

struct GamesSettings {
    std::string opponent = "optimal";
    int opponent_revision = 1;
    std::optional<Value> expect;

    FIELDS(opponent, opponent_revision, expect)
};

ConfigKeys games_suite_keys(const Task& task) {
    if (task.as<GameTask>() == nullptr) {
        return {};
    }
    return start_keys() +
           ConfigKeys{
               seat_key(),
               repeat_key(most_games_in_a_suite),
               {.name = "opponent",
                .help = "A reference player",
                .choices = {"optimal", "optimal-varied", "random", "greedy", "minimax:4", "mcts:1000"}},
               choice_key("expect", "The result that passes, where the game is not solved", {"win", "draw"})};
}

class GamesSuite final : public StoredKind<GamesSettings> {
public:
    std::string opponent() const override { return settings.opponent; }

    void parse(Suite& suite) override {
        const ConfigMap& map = *suite.source;
        suite.seats = read_seats(map);
        map.read("repeat", suite.repeat);
        map.read("opponent", settings.opponent);
        if (const auto expect = map.get<std::string>("expect"); !expect.empty()) {
            settings.expect = expect == "win" ? Value::win : Value::draw;
        }
    }

    void prepare(const Task& /*task*/, Suite& suite, Preparation& preparation) override {
        const Game& game = *preparation.game;
        const YamlNode& node = suite.source->node();
        const YamlNode* given = suite.source->find("opponent");
        const YamlNode& opponent = given != nullptr ? *given : node;
        opponent.blame([&] { make_strategy(game, settings.opponent); });
        prepare_starts(suite, preparation, settings.expect ? Sieve() : testing_positions(game));
        opponent.blame([&] { check_strategy(game, settings.opponent, suite.starts); });
        settings.opponent = strategy_name(settings.opponent);
        settings.opponent_revision = strategy_revision(settings.opponent);
        if (settings.expect) {
            return;
        }
        if (!are_within_reach(game, suite.starts)) {
            node.fail(
                "{} with these rules is too large to solve, so what a start is worth is not known; "
                "say which result passes, with \"expect: win\" or \"expect: draw\"",
                game.name());
        }
        warn_if_always_lost(suite, preparation);
    }

    bool draws(const Suite& suite) const override {
        return draws_starts(*suite.source) || plays_by_chance(settings.opponent);
    }

    void add_to_key(Key& key) const override {
        key.add("opponent", settings.opponent, "optimal");
        key.add("opponent revision", settings.opponent_revision, 1);
        key.add("expect", settings.expect ? name_of(*settings.expect) : "", "");
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        PlayJob job = play_job(task, suite, player, games);
        job.opponent = settings.opponent;
        job.expected = settings.expect;
        return job;
    }
};

}  // namespace

SuiteType games_suite_type() {
    return {"games", make_kind<GamesSuite>, games_suite_keys};
}

std::shared_ptr<SuiteKind> games_against(const std::string& opponent, std::optional<Value> expect) {
    auto kind = make_suite_kind("games");
    static_cast<GamesSuite&>(*kind).settings = {opponent, strategy_revision(opponent), expect};
    return kind;
}

PlayJob play_job(const Task& task, const Suite& suite, const Contestant& player,
                 const std::vector<GameOrder>& games) {
    const auto& played = std::get<GameTask>(task.kind);
    return {.game = played.game,
            .player = player,
            .limits = suite.limits,
            .games = games,
            // Where one game decides everything, even a second try at the whole suite would be too much.
            .fresh_process = played.fresh_process || suite.scoring == Scoring::all_or_nothing,
            .early_end = {suite.max_timeouts}};
}

}  // namespace arbiter
