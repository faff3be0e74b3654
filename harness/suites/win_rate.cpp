// A suite with `win_rate`: games are played until it is clear on which side of that bar the program is.

#include "common/random.hpp"
#include "games/registry.hpp"
#include "harness/suites/opponent.hpp"

namespace arbiter {
namespace {

struct RateSettings {
    std::string opponent = "random";
    int opponent_revision = 1;
    std::string opponent_digest;
    std::optional<Value> expect = Value::win;  // so that a lost game is reviewed
    RateTerms terms;
    bool is_all_or_nothing = false;
    bool proves = false;  // after the games, it works the rate out

    FIELDS(opponent, opponent_revision, opponent_digest, terms, is_all_or_nothing, proves)
};

ConfigKeys win_rate_keys(const Task& task) {
    if (task.as<GameTask>() == nullptr) {
        return {};
    }
    return opposed_keys(task) +
           ConfigKeys{{"win_rate", KeyType::share, "The share of the points that earns full marks"},
                      game_count_key(),
                      below_key()};
}

ConfigKeys exact_rate_keys(const Task& task) {
    const EngineSpec* engine = task.engine();
    if (engine == nullptr || engine->program || !find_engine(task.subject())->traits().is_solved) {
        return {};
    }
    return win_rate_keys(task) +
           ConfigKeys{{"prove", KeyType::boolean, "Work out the exact chance of winning"}};
}

class WinRateSuite final : public OpposedKind<RateSettings> {
public:
    void parse(const Task& task, Suite& suite) override {
        const ConfigMap& map = *suite.source;
        map.refuse({"scoring"}, "means nothing with win_rate; see \"below\"");
        settings.proves = type_name == "exact-rate";
        parse_seats(task, suite, settings.proves ? "optimal" : "");
        settings.terms.bar = map.get("win_rate", 1.0);
        settings.is_all_or_nothing = map.get<std::string>("below") == "zero";
        if (suite.zero_at >= settings.terms.bar) {
            map.at("zero_at").fail("zero_at must be below win_rate");
        }
        const Range games = read_games(map);
        settings.terms.least = games.first;
        suite.most_games = games.last;
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        prepare_games(task, suite, preparation);
        if (settings.proves) {
            prepare_proof(task, suite);
        }
        // Play may stop at any point, so the starts so far must be a fair sample of them all.
        Random(derive_seed(suite.seed.value_or(preparation.seed), "starts")).shuffle(suite.starts);
    }

    bool draws(const Suite& suite) const override {
        return suite.starts.size() > 1 || OpposedKind::draws(suite);
    }

    void add_to_key(Key& key) const override {
        OpposedKind::add_to_key(key);
        key.add("bar", settings.terms.bar).add("least games", settings.terms.least);
    }

    double bar() const override { return settings.terms.bar; }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        Job job = OpposedKind::job(task, suite, player, games);
        std::get<PlayJob>(job).excuses_luck = true;
        return job;
    }

    std::unique_ptr<TrialPlan> plan(TrialSetup setup) const override {
        if (settings.proves) {
            return make_exact_rate_plan(setup, settings.terms);
        }
        return make_suite_plan(std::move(setup), settings.terms);
    }

    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        Mark mark = SuiteKind::mark(suite, evidence);
        if (const auto& rate = evidence.summary.rate; rate && mark.status == Status::graded) {
            const double points = points_between(rate->value, evidence.zero, bar(), mark.max_score);
            mark.score = points < mark.max_score && settings.is_all_or_nothing ? 0 : points;
        }
        return mark;
    }

private:
    // Without a win rate, full marks are for the chance that best play has.
    void prepare_proof(const Task& task, const Suite& suite) {
        const YamlNode& node = suite.source->at("prove");
        const GameSpec spec = spec_of(task, suite);
        if (suite.starts.size() > 1 || !settings.opponent_digest.empty() || spec.anytime) {
            node.fail(spec.anytime ? "nothing can be proved with anytime, as a move then depends on the clock"
                                   : "a chance can be proved only against one reference player");
        }
        if (suite.source->find("win_rate") == nullptr) {
            // Two solutions may differ where rolling and holding all but tie.
            constexpr double rounding = 1e-6;
            settings.terms.bar = -rounding;
            for (const Seat seat : suite.seats) {
                settings.terms.bar +=
                    find_engine(spec.name, spec.rules)->exact_chance(seat, "optimal", settings.opponent) /
                    static_cast<double>(suite.seats.size());
            }
            if (suite.zero_at >= settings.terms.bar) {
                suite.source->at("zero_at").fail("zero_at must be below {}%, which best play wins here",
                                                 format_decimal(100 * settings.terms.bar, 2));
            }
        }
    }
};

}  // namespace

ConfigKey below_key() {
    return choice_key("below", "What a lower result earns", {"proportional", "zero"});
}

SuiteType exact_rate_suite_type() {
    return {"exact-rate", make_kind<WinRateSuite>, exact_rate_keys, "prove",
            "a proof of the chance of winning"};
}

SuiteType win_rate_suite_type() {
    return {"win-rate", make_kind<WinRateSuite>, win_rate_keys, "win_rate", "a suite with a win rate"};
}

}  // namespace arbiter
