#include "harness/run/steps.hpp"

namespace arbiter {
namespace {

constexpr std::size_t unplayed_in_a_batch = 256;

class RecordedPlan final : public Plan {
public:
    RecordedPlan(std::unique_ptr<TrialPlan> plan, Database& record, std::int64_t trial, Progress& progress,
                 std::int64_t size)
        : plan_(std::move(plan)), record_(record), trial_(trial), progress_(progress), size_(size) {
        for_each_batch(record_, trial_,
                       [&](std::int64_t id, const JobResult& result) { plan_->take(id, result); });
        if (plan_->done()) {
            record_.transaction([&] { finish(); });
        }
        progress_.advance_cached(newly_settled());
    }

    std::optional<PlannedJob> next() override { return plan_->next(); }
    bool done() const override { return failed_ || plan_->done(); }

    void take(std::int64_t id, const JobResult& result) override {
        record_.transaction([&] {
            failed_ = !result.error.empty();
            if (failed_) {
                fail_trial(record_, trial_, result.error);
            } else {
                save_batch(record_, trial_, id, result);
                plan_->take(id, result);
                if (plan_->done()) {
                    finish();
                }
            }
        });
        progress_.advance(newly_settled());
    }

private:
    std::int64_t newly_settled() {
        const std::int64_t settled = done() ? size_ : plan_->settled();
        return settled - std::exchange(reported_, settled);
    }

    // Games that no job played get batches too, numbered downwards, so that every game has a full record.
    void finish() {
        std::vector<GameRow> games = plan_->games();
        std::int64_t batch = no_batch;
        JobResult unplayed;
        for (GameRow& game : games) {
            if (game.batch == no_batch) {
                unplayed.games.push_back(plan_->unplayed(game));
                game.batch = batch;
            }
            if (unplayed.games.size() == unplayed_in_a_batch ||
                (&game == &games.back() && !unplayed.games.empty())) {
                save_batch(record_, trial_, batch--, unplayed);
                unplayed.games.clear();
            }
        }
        finish_trial(record_, trial_, games);
    }

    std::unique_ptr<TrialPlan> plan_;
    Database& record_;
    std::int64_t trial_;
    Progress& progress_;
    std::int64_t size_;
    std::int64_t reported_ = 0;
    bool failed_ = false;
};

}  // namespace

std::unique_ptr<Plan> recorded(std::unique_ptr<TrialPlan> plan, Database& record, std::int64_t trial,
                               Progress& progress, std::int64_t size) {
    return std::make_unique<RecordedPlan>(std::move(plan), record, trial, progress, size);
}

}  // namespace arbiter
