
#include "harness/suites/opponent.hpp"

namespace arbiter {
namespace {

struct GamesSettings {
    std::string opponent = "optimal";
    int opponent_revision = 1;
    std::optional<Value> expect;
    std::string opponent_digest;

    FIELDS(opponent, opponent_revision, expect, opponent_digest)
};

ConfigKeys games_suite_keys(const Task& task) {
    if (task.as<GameTask>() == nullptr) {
        return {};
    }
    return opposed_keys(task) +
           ConfigKeys{
               repeat_key(most_games_in_a_suite),
               choice_key("expect", "The result that passes, where the game is not solved", {"win", "draw"})};
}

class GamesSuite final : public OpposedKind<GamesSettings> {
public:
    bool judges_only_faults() const override { return settings.expect == Value::loss; }

    void parse(const Task& task, Suite& suite) override {
        const ConfigMap& map = *suite.source;
        parse_seats(task, suite, "optimal");
        map.read("repeat", suite.repeat);
        settings.expect = task.engine() != nullptr ? std::optional(Value::win) : std::nullopt;
        if (const auto expect = map.get<std::string>("expect"); !expect.empty()) {
            settings.expect = expect == "win" ? Value::win : Value::draw;
        }
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        if (settings.expect) {
            prepare_games(task, suite, preparation);
            return;
        }
        const Game& game = *preparation.game;
        const YamlNode& node = suite.source->node();
        prepare_games(task, suite, preparation, testing_positions(game));
        if (!are_within_reach(game, suite.starts)) {
            node.fail(
                "{} with these rules is too large to solve, so what a start is worth is not known; "
                "say which result passes, with \"expect: win\" or \"expect: draw\"",
                game.name());
        }
        refuse_if_always_lost(suite, game);
    }

    void add_to_key(Key& key) const override {
        OpposedKind::add_to_key(key);
        key.add("expect", settings.expect ? name_of(*settings.expect) : "", "");
    }
};

}  // namespace

SuiteType games_suite_type() {
    return {"games", make_kind<GamesSuite>, games_suite_keys};
}

std::shared_ptr<SuiteKind> games_against(const std::string& opponent, std::optional<Value> expect,
                                         const std::string& digest) {
    auto kind = make_suite_kind("games");
    static_cast<GamesSuite&>(*kind).settings = {opponent, strategy_revision(opponent), expect, digest};
    return kind;
}

PlayJob play_job(const Task& task, const Suite& suite, const Contestant& player,
                 const std::vector<GameOrder>& games) {
    const auto& played = std::get<GameTask>(task.kind);
    return {.game = spec_of(task, suite),
            .player = player,
            .limits = suite.limits,
            .games = games,
            .fresh_process = played.fresh_process,
            .early_end = {suite.max_timeouts}};
}

}  // namespace arbiter
