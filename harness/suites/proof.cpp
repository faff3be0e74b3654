// A suite with `prove: true`: the program's move and every reply are followed from each start.

#include "harness/assignment/key.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

ConfigKeys keys(const Task& task) {
    using enum KeyType;
    if (task.as<GameTask>() == nullptr) {
        return {};
    }
    return start_keys() +
           ConfigKeys{seat_key(),
                      {"prove", boolean, "Try every reply"},
                      {"strict", boolean, "In a proof, a missed win fails a drawn start"},
                      {"budget", duration, "CPU time for a whole proof"},
                      {"max_positions", integer, "The most positions in a proof", 1, 10'000'000}};
}

// One job proves every start, since they share their answers.
class ProofPlan final : public TrialPlan {
public:
    explicit ProofPlan(TrialSetup setup) : setup_(std::move(setup)) {
        for (std::int64_t number = 1; number <= game_count(setup_.suite); ++number) {
            GameOrder order = game_order(setup_.suite, number, setup_.seed);
            rows_.push_back({number, order.start, order.seat, Verdict::unsupported});
            if (!setup_.why_unsupported(order.start, order.seat)) {
                orders_.push_back(std::move(order));
            }
        }
        done_ = orders_.empty();
    }

    std::optional<PlannedJob> next() override {
        if (done_ || orders_.empty()) {
            return std::nullopt;
        }
        return PlannedJob{.job = setup_.make_job(std::exchange(orders_, {}))};
    }

    void take(std::int64_t id, const JobResult& result) override {
        for (const GameRecord& game : result.games) {
            rows_.at(game.number - 1) = row_of(game, id);
        }
        done_ = true;
    }

    bool done() const override { return done_; }
    std::int64_t settled() const override { return done_ ? std::ssize(rows_) : 0; }
    std::vector<GameRow> games() const override { return rows_; }

    GameRecord unplayed(const GameRow& row) const override {
        return {.number = row.number,
                .start = row.start,
                .seat = row.seat,
                .player = {row.verdict, Reason{Code::unsupported_in_proof,
                                               {{"reason", *setup_.why_unsupported(row.start, row.seat)}}}}};
    }

private:
    TrialSetup setup_;
    std::vector<GameOrder> orders_;  // until the job is handed out
    std::vector<GameRow> rows_;
    bool done_ = false;
};

class ProofSuite final : public StoredKind<ProofTerms> {
public:
    std::string opponent() const override { return "every reply"; }
    bool tries_every_reply() const override { return true; }

    void parse(Suite& suite) override {
        constexpr int limits_in_a_budget = 300;
        const ConfigMap& map = *suite.source;
        const Limits& limits = suite.limits;
        suite.seats = read_seats(map);
        settings.budget =
            map.get("budget", limits_in_a_budget * (limits.time ? *limits.time : *limits.move_time));
        map.read("strict", settings.strict);
        map.read("max_positions", settings.max_positions);
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        if (!preparation.game->solved()) {
            suite.source->at("prove").fail(
                "nothing can be proved here: {} with these rules is too large to solve", task.subject());
        }
        prepare_starts(suite, preparation);
        warn_if_always_lost(suite, preparation);
    }

    void add_to_key(Key& key) const override {
        key.add("budget", settings.budget.count());
        key.add("strict", settings.strict, false);
        key.add("max positions", settings.max_positions, 1'000'000);
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        return ProofJob{play_job(task, suite, player, games), settings};
    }

    std::unique_ptr<TrialPlan> plan(TrialSetup setup) const override {
        return std::make_unique<ProofPlan>(std::move(setup));
    }

    // The program kept every limit, so it is for staff to say what an unfinished proof is worth.
    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        if (evidence.proof && evidence.proof->outcome == ProofOutcome::incomplete) {
            return {Status::needs_review, "the proof is " + statement_of(*evidence.proof), std::nullopt,
                    round_points(suite.points)};
        }
        return SuiteKind::mark(suite, evidence);
    }
};

}  // namespace

SuiteType proof_suite_type() {
    return {"proof", make_kind<ProofSuite>, keys, "prove", "a proof, which tries every reply"};
}

}  // namespace arbiter
