#pragma once

#include "harness/tournament/match_plan.hpp"

namespace arbiter {

// Plays the rest of a match, and keeps each result in the record, and then the outcomes.
class RecordedMatch final : public Plan {
public:
    struct Terms {
        const Lineup& lineup;  // must outlive it
        std::string key;       // of its trial, beside the lineup's `games_key`
        std::vector<int> sides;
        std::vector<Contestant> players;
        // Called with its last result, which has an `error` unless the match is over.
        std::function<void(const JobResult&)> ended;
    };

    RecordedMatch(Database& record, Terms terms, MatchPlan plan)
        : record_(record), terms_(std::move(terms)), plan_(std::move(plan)) {}

    std::optional<PlannedJob> next() override;
    void take(std::int64_t id, const JobResult& result) override;
    bool done() const override { return failed_ || plan_.done(); }

    std::int64_t size() const override { return games_in_a_match(terms_.lineup); }
    std::int64_t settled() const override { return plan_.settled(); }
    std::string name() const override;

private:
    Database& record_;
    Terms terms_;
    MatchPlan plan_;
    bool failed_ = false;
};

}  // namespace arbiter
