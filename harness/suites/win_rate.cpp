// A suite with `win_rate`: games are played until it is clear on which side of that bar the program is.

#include "common/random.hpp"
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

    FIELDS(opponent, opponent_revision, opponent_digest, terms, is_all_or_nothing)
};

ConfigKeys win_rate_keys(const Task& task) {
    if (task.as<GameTask>() == nullptr) {
        return {};
    }
    return start_keys() +
           ConfigKeys{seat_key(),
                      opponent_key(),
                      {"win_rate", KeyType::share, "The share of the points that earns full marks"},
                      {"games", KeyType::text, "The least and the most to play, as in 20..400"},
                      choice_key("below", "What a lower rate earns", {"proportional", "zero"})};
}

class WinRateSuite final : public OpposedKind<RateSettings> {
public:
    void parse(Suite& suite) override {
        const ConfigMap& map = *suite.source;
        map.refuse({"scoring"}, "means nothing with win_rate; see \"below\"");
        suite.seats = read_seats(map);
        settings.opponent = map.at("opponent").text();
        map.read("win_rate", settings.terms.bar);
        settings.is_all_or_nothing = map.get<std::string>("below") == "zero";
        if (suite.zero_at >= settings.terms.bar) {
            map.at("zero_at").fail("zero_at must be below win_rate");
        }
        Range games{20, 400};
        if (const YamlNode* node = map.find("games")) {
            const std::string& text = node->text();
            const std::vector<Range> ranges = node->blame([&] { return parse_ranges(text); });
            games = ranges.front();
            if (ranges.size() > 1 || games.first < 1 || games.last > most_games) {
                node->fail("games is one number or one range, from 1 to {}", most_games);
            }
        }
        settings.terms.least = games.first;
        suite.most_games = games.last;
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        prepare_games(task, suite, preparation);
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

    std::unique_ptr<TrialPlan> plan(TrialSetup setup) const override {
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
    static constexpr std::int64_t most_games = 100'000;
};

}  // namespace

SuiteType win_rate_suite_type() {
    return {"win-rate", make_kind<WinRateSuite>, win_rate_keys, "win_rate", "a suite with a win rate"};
}

}  // namespace arbiter
