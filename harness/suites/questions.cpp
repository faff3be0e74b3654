// Suites that judge one answer in each start: `single_move`, and `search`.

#include "common/random.hpp"
#include "common/text.hpp"
#include "games/fixed_depth.hpp"
#include "harness/assignment/key.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"

namespace arbiter {
namespace {

// Each is a round trip to the referee.
constexpr std::int64_t most_counted_nodes = 500'000;

class QuestionSuite : public StoredKind<Question> {
public:
    std::optional<Question> question() const override { return settings; }
    bool draws(const Suite& suite) const override { return draws_starts(*suite.source) || settings.nodes; }

    void add_to_key(Key& key) const override {
        key.add("depth", settings.depth, 0).add("nodes", settings.nodes.value_or(0), 0.0);
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        PlayJob job = play_job(task, suite, player, games);
        job.opponent = "random";  // it never moves
        job.question = settings;
        if (settings.nodes) {
            // Each line that it writes would begin a new move's time.
            job.limits.time = std::min(job.limits.time.value_or(Duration::max()),
                                       job.limits.move_time.value_or(Duration::max()));
            job.limits.output += most_counted_nodes * 8 * settings.depth;
        }
        return job;
    }

protected:
    // Returns the starts that were not drawn, and that the sieve would not have kept.
    static std::vector<std::string> prepare_and_sift(Suite& suite, Preparation& preparation,
                                                     const Sieve& sieve) {
        prepare_starts(suite, preparation, sieve);
        if (suite.source->map("positions").find("count") != nullptr) {
            return {};
        }
        std::vector<std::string> left = suite.starts;
        std::erase_if(left, [&](const std::string& start) {
            return suite.source->node().blame(
                [&] { return sieve.keeps(preparation.game->parse_position(start)); });
        });
        return left;
    }
};

class SingleMoveSuite final : public QuestionSuite {
public:
    void prepare(const Task& /*task*/, Suite& suite, Preparation& preparation) override {
        if (prepare_and_sift(suite, preparation, testing_positions(*preparation.game)).size() ==
                suite.starts.size() &&
            suite.points > 0) {
            suite.source->node().fail(
                "no legal move can go wrong in suite \"{}\", so any legal program would earn its points; "
                "give it {}",
                suite.name, can_take_other_starts(suite, preparation) ? "other positions" : "\"points: 0\"");
        }
    }
};

class SearchSuite final : public QuestionSuite {
public:
    void parse(const Task& task, Suite& suite) override {
        QuestionSuite::parse(task, suite);
        const ConfigMap map = suite.source->map("search");
        map.read("depth", settings.depth);
        map.read("nodes", settings.nodes);
    }

    void prepare(const Task& /*task*/, Suite& suite, Preparation& preparation) override {
        const Game& game = *preparation.game;
        settings.seed = settings.nodes ? derive_seed(suite.seed.value_or(preparation.seed), "leaves") : 0;
        const auto keeps = [&](const Position& position) {
            if (!can_prune_enough(game, position)) {
                return false;
            }
            const std::vector<MoveWorth> moves =
                search_each_move(game, position, settings.depth, Leaves::asker, worth());
            return std::ranges::count(moves, best_worth(moves), &MoveWorth::worth) < std::ssize(moves);
        };
        const std::string kept = settings.nodes
                                     ? "in which the moves differ and plain alpha-beta keeps to \"nodes\""
                                     : "in which the moves differ";
        for (const std::string& start : prepare_and_sift(suite, preparation, {keeps, kept})) {
            if (!can_prune_enough(game, game.parse_position(start))) {
                suite.source->at("search").fail(
                    "in {}, a correct alpha-beta may visit more than \"nodes\" allows; raise that, or draw "
                    "the "
                    "positions with \"count\"",
                    excerpt(start, 200));
            }
        }
    }

private:
    Worth worth() const { return settings.nodes ? hidden_worth(settings.seed) : nullptr; }

    bool can_prune_enough(const Game& game, const Position& position) const {
        const std::optional<TreeSize> tree = tree_size(game, position, settings.depth);
        if (!tree || (settings.nodes && tree->nodes > most_counted_nodes)) {
            throw TooLarge(fmt::format("a search {} deep in {} has too many nodes to check", settings.depth,
                                       excerpt(position.text, 200)));
        }
        return !settings.nodes || alpha_beta_nodes(game, position, settings.depth, worth()) <=
                                      most_nodes(*tree, *settings.nodes);
    }
};

ConfigKeys question_keys(const Task& task, const ConfigKey& switch_key) {
    return task.as<GameTask>() != nullptr && task.engine() == nullptr
               ? start_keys() + ConfigKeys{repeat_key(most_games_in_a_suite), switch_key}
               : ConfigKeys();
}

}  // namespace

SuiteType single_move_suite_type() {
    const auto keys = [](const Task& task) {
        return question_keys(task, {"single_move", KeyType::boolean, "Judge only the first move"});
    };
    return {"single-move", make_kind<SingleMoveSuite>, keys, "single_move", "a suite of single moves"};
}

SuiteType search_suite_type() {
    const auto keys = [](const Task& task) {
        using enum KeyType;
        return question_keys(task,
                             map_key("search", "Check the program's own search",
                                     {required({"depth", integer, "The moves that it looks ahead", 1, 30}),
                                      {"nodes", share, "The part of the unpruned tree that it may visit"}},
                                     map_or_value));
    };
    return {"search", make_kind<SearchSuite>, keys, "search", "a suite of searches"};
}

}  // namespace arbiter
