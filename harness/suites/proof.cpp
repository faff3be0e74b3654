// A suite with `prove: true`: the program's move and every reply are followed from each start.

#include "harness/assignment/key.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

ConfigKeys proof_suite_keys(const Task& task) {
    using enum KeyType;
    if (task.as<GameTask>() == nullptr || task.engine() != nullptr) {
        return {};
    }
    return start_keys() +
           ConfigKeys{
               seat_key(),
               {"prove", boolean, "Try every reply"},
               {"strict", boolean, "In a proof, a missed win fails a drawn start"},
               {"line_budget", duration, "In a proof, the program's time for games that check its answers"},
               {"max_positions", integer, "The most positions in a proof", 1, 10'000'000}};
}

// One job proves every start, since they share their answers. A job that pauses is continued by the next.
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
        if (done_ || std::exchange(is_running_, true)) {
            return std::nullopt;
        }
        auto job = std::get<ProofJob>(setup_.make_job(orders_));
        job.journal = journal_;
        if (setup_.other_games) {
            job.other_games = setup_.other_games();
        }
        return PlannedJob{std::ssize(journal_), std::move(job)};
    }

    void take(std::int64_t id, const JobResult& result) override {
        is_running_ = false;
        if (result.paused) {
            journal_.push_back(result.paused->journal);
            progress_ = std::max(progress_, result.paused->progress);
            return;
        }
        for (const GameRecord& game : result.games) {
            rows_.at(game.number - 1) = row_of(game, id);
        }
        proof_ = result.proof;
        done_ = true;
    }

    bool done() const override { return done_; }
    std::int64_t size() const override { return std::ssize(rows_); }
    std::int64_t settled() const override {
        return done_
                   ? size()
                   : std::min(size() - 1, static_cast<std::int64_t>(progress_ * static_cast<double>(size())));
    }
    TrialSummary summary() const override { return {proof_}; }
    std::vector<GameRow> games() const override { return rows_; }

    GameRecord unplayed(const GameRow& row) const override {
        GameRecord record = blank_record({row.number, row.start, row.seat});
        record.player() = {row.verdict, Reason{Code::unsupported_in_proof,
                                               {{"reason", *setup_.why_unsupported(row.start, row.seat)}}}};
        return record;
    }

private:
    TrialSetup setup_;
    std::vector<GameOrder> orders_;
    std::vector<GameRow> rows_;
    std::vector<std::string> journal_;
    double progress_ = 0;
    std::optional<ProofSummary> proof_;
    bool is_running_ = false;
    bool done_ = false;
};

class ProofSuite final : public StoredKind<ProofTerms> {
public:
    std::string opponent() const override { return "every reply"; }
    bool tries_every_reply() const override { return true; }

    bool draws(const Suite& suite) const override { return draws_starts(*suite.source); }

    void parse(const Task& /*task*/, Suite& suite) override {
        const ConfigMap& map = *suite.source;
        suite.seats = read_seats(map);
        map.read("line_budget", settings.line_budget);
        map.read("strict", settings.strict);
        map.read("max_positions", settings.max_positions);
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        prepare_starts(suite, preparation, testing_positions(*preparation.game));
        if (!are_within_reach(*preparation.game, suite.starts)) {
            suite.source->at("prove").fail(
                "nothing can be proved here: {} with these rules is too large to solve; {}", task.subject(),
                preparation.takes_openings ? "try \"positions\" near its end" : "play games instead");
        }
        refuse_if_always_lost(suite, *preparation.game);
    }

    void add_to_key(Key& key) const override {
        key.add("line budget", settings.line_budget.count(), 30'000'000);
        key.add("strict", settings.strict, false);
        key.add("max positions", settings.max_positions, 1'000'000);
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        return ProofJob{play_job(task, suite, player, games), settings, budget_of(suite)};
    }

    std::unique_ptr<TrialPlan> plan(TrialSetup setup) const override {
        return std::make_unique<ProofPlan>(std::move(setup));
    }

    // The program kept every limit, so it is for staff to say what an unfinished proof is worth.
    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        if (const auto& proof = evidence.summary.proof; proof && proof->outcome == ProofOutcome::incomplete) {
            return {Status::needs_review, "the proof is " + statement_of(*proof), std::nullopt,
                    round_points(suite.points)};
        }
        return SuiteKind::mark(suite, evidence);
    }
};

}  // namespace

SuiteType proof_suite_type() {
    return {"proof", make_kind<ProofSuite>, proof_suite_keys, "prove", "a proof, which tries every reply"};
}

}  // namespace arbiter
