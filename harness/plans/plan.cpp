#include "harness/plans/plan.hpp"

namespace arbiter {

void OneJobPlan::take(std::int64_t /*id*/, const JobResult& result) {
    games_.insert(games_.end(), result.games.begin(), result.games.end());
    if (result.error.empty() && result.breakdown) {
        auto* play = std::get_if<PlayJob>(&job_);
        std::vector<GameOrder>& orders = play != nullptr ? play->games : std::get<CaseJob>(job_).games;
        orders.erase(orders.begin(), orders.begin() + std::ssize(result.games));
        orders.front().earlier = *result.breakdown;
        is_given_ = false;
    } else if (result.paused) {
        std::get<ProofJob>(job_).journal.push_back(result.paused->journal);
        is_given_ = false;
    } else {
        JobResult whole = result;
        whole.games = std::move(games_);
        std::exchange(conclude_, nullptr)(whole);
    }
}

}  // namespace arbiter
