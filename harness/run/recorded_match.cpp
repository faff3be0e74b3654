#include "harness/run/recorded_match.hpp"

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {

std::optional<PlannedJob> RecordedMatch::next() {
    std::optional<MatchPlan::Batch> batch = plan_.next();
    if (!batch) {
        return std::nullopt;
    }
    batch->job.set_entrants(terms_.players);
    return PlannedJob{batch->id, std::move(batch->job)};
}

void RecordedMatch::take(std::int64_t id, const JobResult& result) {
    if (failed_ = !result.error.empty(); !failed_) {
        record_.transaction([&] {
            const std::int64_t trial = open_trial(record_, terms_.key, terms_.lineup.games_key).id;
            save_batch(record_, trial, id, result);
            plan_.take(id, result);
            if (plan_.done()) {
                save_match(record_, trial, plan_.summary());
            }
        });
    }
    if (done()) {
        terms_.ended(result);
    }
}

std::string RecordedMatch::name() const {
    return join(mapped(terms_.sides, [this](int side) { return terms_.lineup.entrants[side].id; }),
                " against ");
}

}  // namespace arbiter
