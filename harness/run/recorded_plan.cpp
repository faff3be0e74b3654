#include "harness/run/steps.hpp"

namespace arbiter {
namespace {

constexpr std::size_t unplayed_in_a_batch = 256;
constexpr std::size_t most_judge_messages = 20;

class RecordedPlan final : public Plan {
public:
    RecordedPlan(std::unique_ptr<TrialPlan> plan, Database& record, std::int64_t trial)
        : plan_(std::move(plan)), record_(record), trial_(trial) {
        for_each_batch(record_, trial_,
                       [&](std::int64_t id, const JobResult& result) { pass_on(id, result); });
        if (plan_->done()) {
            record_.transaction([&] { finish(); });
        }
    }

    std::optional<PlannedJob> next() override { return plan_->next(); }
    bool done() const override { return failed_ || plan_->done(); }
    std::int64_t size() const override { return plan_->size(); }
    std::int64_t settled() const override { return done() ? size() : plan_->settled(); }

    void take(std::int64_t id, const JobResult& result) override {
        record_.transaction([&] {
            failed_ = !result.error.empty();
            if (failed_) {
                fail_trial(record_, trial_, result.error);
            } else {
                save_batch(record_, trial_, id, result);
                pass_on(id, result);
                if (plan_->done()) {
                    finish();
                }
            }
        });
    }

private:
    void pass_on(std::int64_t id, const JobResult& result) {
        plan_->take(id, result);
        signs_.add(result);
        for (const GameRecord& game : result.games) {
            if (!game.judge_message.empty()) {
                judge_messages_[game.start] = game.judge_message;
            }
            if (judge_messages_.size() > most_judge_messages) {
                judge_messages_.erase(std::prev(judge_messages_.end()));
            }
        }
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
        TrialSummary summary = plan_->summary();
        summary.signs = signs_;
        summary.judge_messages = judge_messages_;
        finish_trial(record_, trial_, games, summary);
    }

    std::unique_ptr<TrialPlan> plan_;
    Database& record_;
    std::int64_t trial_;
    bool failed_ = false;
    Signs signs_;
    std::map<std::string, std::string> judge_messages_;
};

}  // namespace

std::unique_ptr<Plan> recorded(std::unique_ptr<TrialPlan> plan, Database& record, std::int64_t trial) {
    return std::make_unique<RecordedPlan>(std::move(plan), record, trial);
}

}  // namespace arbiter
