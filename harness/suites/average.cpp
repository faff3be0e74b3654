// A suite with `average`: games are played until its mark is clear.

#include "harness/suites/average.hpp"

#include "common/random.hpp"
#include "games/registry.hpp"
#include "harness/suites/opponent.hpp"

namespace arbiter {
namespace {

struct AverageSettings {
    std::string opponent;
    int opponent_revision = 1;
    std::string opponent_digest;
    std::optional<Value> expect = Value::loss;  // so that no result is blamed
    AverageTerms terms;

    FIELDS(opponent, opponent_revision, opponent_digest, terms)
};

ConfigKeys average_suite_keys(const Task& task) {
    if (task.as<GameTask>() == nullptr) {
        return {};
    }
    return opposed_keys(task) + average_keys() +
           ConfigKeys{
               game_count_key(),
               {"measure", KeyType::text, "Another number that the game reports, in place of the score"}};
}

// What a fault is worth.
double least_of(const std::string& measure, const GameSpec& game, const ConfigMap& map) {
    // An instructor's engine names its measures as it plays.
    if (measure == score_measure || (game.engine && game.engine->program)) {
        return measure == score_measure ? game.least_score() : std::min(game.least_score(), 0.0);
    }
    const auto known =
        game.engine ? find_engine(game.name, game.rules)->traits().measures : std::map<std::string, double>();
    if (!known.contains(measure)) {
        map.at("measure").fail("{} reports no {}; it has {}{}", game.name, excerpt(measure),
                               known.empty() ? "" : known.begin()->first + " and ", score_measure);
    }
    return known.at(measure);
}

class AverageSuite final : public OpposedKind<AverageSettings> {
public:
    void parse(const Task& task, Suite& suite) override {
        const ConfigMap& map = *suite.source;
        parse_seats(task, suite, "");
        const std::string measure(trim(map.get("measure", score_measure)));
        settings.terms =
            read_average(suite, least_of(measure, spec_of(task, suite), map), measure != score_measure);
        settings.terms.measure = measure;
        const Range games = read_games(map);
        if (settings.terms.best > 0 && (games.first != games.last || settings.terms.best > games.first)) {
            map.at("best").fail(
                "best needs a fixed number of games, and at least as many, such as \"games: {}\"",
                2 * settings.terms.best);
        }
        settings.terms.least = games.first;
        suite.most_games = games.last;
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        prepare_games(task, suite, preparation);
        if (const Game* game = preparation.game;
            game != nullptr && !game->score(game->parse_position(suite.starts[0]))) {
            suite.source->at("average").fail("{} keeps no score; mark it by \"win_rate\"", game->name());
        }
        settings.terms.least = settings.terms.best > 0 ? suite.most_games : settings.terms.least;
        // Play may stop at any point, so the starts so far must be a fair sample of them all.
        Random(derive_seed(suite.seed.value_or(preparation.seed), "starts")).shuffle(suite.starts);
    }

    bool draws(const Suite& suite) const override {
        return suite.starts.size() > 1 || OpposedKind::draws(suite);
    }

    void add_to_key(Key& key) const override {
        OpposedKind::add_to_key(key);
        arbiter::add_to_key(key, settings.terms);
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        PlayJob job = std::get<PlayJob>(OpposedKind::job(task, suite, player, games));
        job.expected.reset();
        job.contest = task.engine() == nullptr;
        job.excuses_luck = true;
        job.measure = settings.terms.measure;
        return job;
    }

    std::unique_ptr<TrialPlan> plan(TrialSetup setup) const override {
        return make_suite_plan(std::move(setup), settings.terms);
    }

    double bar() const override { return settings.terms.bar; }

    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        return mark_average(*this, suite, evidence, settings.terms);
    }
};

}  // namespace

ConfigKeys average_keys() {
    return {{"average", KeyType::number, "The mean score that earns full marks", -1e12, 1e12},
            {"best", KeyType::integer, "Only so many of the best games count", 1, most_games_in_a_suite},
            below_key()};
}

AverageTerms read_average(const Suite& suite, double floor, bool may_minimise) {
    const ConfigMap& map = *suite.source;
    map.refuse({"scoring"}, "means nothing with average; see \"below\"");
    const auto average = map.get<double>("average");
    const bool has_number = map.find("zero_at") != nullptr && suite.zero_player.empty();
    const int sign = may_minimise && has_number && suite.zero_at > average ? -1 : 1;
    const AverageTerms terms{
        .measure = score_measure,
        .sign = sign,
        .bar = sign * average,
        .floor = sign < 0 ? -suite.zero_at : floor,
        .zero = suite.zero_player.empty() ? std::optional(sign * suite.zero_at) : std::nullopt,
        .is_all_or_nothing = map.get<std::string>("below") == "zero",
        .best = map.get<std::int64_t>("best")};
    if (terms.bar <= terms.floor && sign > 0) {
        map.at("average").fail("average must be above {}, which a program that crashes in every game gets{}",
                               format_decimal(floor, 2),
                               may_minimise ? "; where less is better, give a zero_at above it"
                                            : "; an engine's task may set \"fault_score\"");
    }
    if (terms.zero >= terms.bar) {
        (has_number ? map.at("zero_at") : map.at("average"))
            .fail("zero_at, which is 0 unless it is given, must be below average");
    }
    if (terms.zero && *terms.zero < terms.floor && !terms.is_all_or_nothing) {
        (has_number ? map.at("zero_at") : map.at("average"))
            .fail("zero_at must be at least {}, or a program that crashes in every game would earn marks",
                  format_decimal(floor, 2));
    }
    return terms;
}

void add_to_key(Key& key, const AverageTerms& terms) {
    key.add("average", to_json_text(terms));
}

Mark mark_average(const SuiteKind& kind, const Suite& suite, Evidence evidence, const AverageTerms& terms) {
    evidence.zero *= terms.sign;
    Mark mark = kind.SuiteKind::mark(suite, evidence);
    if (const auto& mean = evidence.summary.mean; mean && mark.status == Status::graded) {
        const double points =
            points_between(terms.sign * mean->value, evidence.zero, terms.bar, mark.max_score);
        mark.score = points < mark.max_score && terms.is_all_or_nothing ? 0 : points;
    }
    return mark;
}

SuiteType average_suite_type() {
    return {"average", make_kind<AverageSuite>, average_suite_keys, "average", "a suite with an average"};
}

}  // namespace arbiter
