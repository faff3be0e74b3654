#include "harness/plans/plan.hpp"

namespace arbiter {
namespace {

class ExactRatePlan final : public TrialPlan {
public:
    ExactRatePlan(const TrialSetup& setup, const RateTerms& terms)
        : setup_(setup), games_(make_suite_plan(setup, terms)) {}

    std::optional<PlannedJob> next() override {
        if (!games_->done()) {
            return games_->next();
        }
        if (done() || std::exchange(is_running_, true)) {
            return std::nullopt;
        }
        std::vector<GameOrder> seats;
        while (seats.size() < setup_.suite.seats.size()) {
            seats.push_back(game_order(setup_.suite, std::ssize(seats) + 1, 0));
        }
        ProofJob job{std::get<PlayJob>(setup_.make_job(seats)), {}, budget_of(setup_.suite), journal_};
        for (const GameRow& game : games_->games()) {
            job.other_games.push_back(lines_.at(game.number));
        }
        return PlannedJob{first_proof_id + std::ssize(journal_), std::move(job)};
    }

    void take(std::int64_t id, const JobResult& result) override {
        if (id >= first_proof_id) {
            is_running_ = false;
            proof_ = result.proof;
            if (result.paused) {
                journal_.push_back(result.paused->journal);
            }
        } else if (!games_->done()) {
            for (const GameRecord& game : result.games) {
                lines_[game.number] = {game.start, game.seat, game.steps.moves, game.seed};
            }
            games_->take(id, result);
            const auto is_unfinished = [](const GameRow& game) { return game.verdict > Verdict::outplayed; };
            if (games_->done() && std::ranges::any_of(games_->games(), is_unfinished)) {
                proof_ = {ProofOutcome::incomplete,
                          {Code::chance_unproved, {{"words", "it did not finish every game"}}}};
            }
        }
    }

    bool done() const override { return proof_.has_value(); }
    std::int64_t size() const override { return games_->size(); }
    std::int64_t settled() const override { return done() ? size() : games_->settled() / 4; }
    std::vector<GameRow> games() const override { return games_->games(); }
    GameRecord unplayed(const GameRow& row) const override { return games_->unplayed(row); }

    TrialSummary summary() const override {
        TrialSummary summary = games_->summary();
        summary.proof = proof_;
        if (const auto& chance = proof_->chance; chance && summary.rate) {
            Rate& rate = *summary.rate;
            rate.value = rate.low = rate.high = *chance;
            rate.settled = rate.is_exact = true;
        }
        return summary;
    }

private:
    static constexpr std::int64_t first_proof_id = most_games_in_a_suite;

    TrialSetup setup_;
    std::unique_ptr<TrialPlan> games_;
    std::map<std::int64_t, RecordedLine> lines_;  // by number
    std::vector<std::string> journal_;
    std::optional<ProofSummary> proof_;
    bool is_running_ = false;
};

}  // namespace

std::unique_ptr<TrialPlan> make_exact_rate_plan(const TrialSetup& setup, const RateTerms& terms) {
    return std::make_unique<ExactRatePlan>(setup, terms);
}

}  // namespace arbiter
