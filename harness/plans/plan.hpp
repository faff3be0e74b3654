#pragma once

#include <functional>
#include <utility>

#include "harness/assignment/task.hpp"
#include "harness/plans/average.hpp"
#include "harness/plans/signs.hpp"
#include "harness/plans/win_rate.hpp"

namespace arbiter {

struct PlannedJob {
    std::int64_t id = 0;  // the plan's own; it comes back with the result
    Job job;
};

// One piece of a run's work, such as a build or one program's suite, that hands out jobs as referees fall
// free.
class Plan {
public:
    virtual ~Plan() = default;

    // Nothing while it has to wait for a result.
    virtual std::optional<PlannedJob> next() = 0;
    // Results come in any order. One has an `error` only after every retry has failed.
    virtual void take(std::int64_t id, const JobResult& result) = 0;
    // Once this is true the plan is dropped, and so are the results of any jobs that it still has out.
    virtual bool done() const = 0;

    // In the progress line's units, such as games: all its work, and how much needs no more.
    virtual std::int64_t size() const { return 1; }
    virtual std::int64_t settled() const { return done() ? size() : 0; }
    // For the progress line, should the run wait for this plan alone.
    virtual std::string name() const { return ""; }
};

// A job that breaks down in a game is given again from that game on.
class OneJobPlan final : public Plan {
public:
    OneJobPlan(Job job, std::function<void(const JobResult&)> conclude)
        : job_(std::move(job)), conclude_(std::move(conclude)) {}

    std::optional<PlannedJob> next() override {
        return std::exchange(is_given_, true) ? std::nullopt : std::optional<PlannedJob>({.job = job_});
    }
    void take(std::int64_t id, const JobResult& result) override;
    bool done() const override { return !conclude_; }

private:
    Job job_;
    std::function<void(const JobResult&)> conclude_;
    std::vector<GameRecord> games_;
    bool is_given_ = false;
};

// The batch of a game that no job played.
inline constexpr std::int64_t no_batch = -1;

// What scores are made from: a game's record without its moves and texts.
struct GameRow {
    std::int64_t number = 0;  // in suite order, from 1
    std::string start;
    Seat seat = Seat::first;
    Verdict verdict = Verdict::skipped;
    Usage usage;
    std::int64_t warnings = 0;
    std::int64_t batch = no_batch;  // where its full record is
    std::optional<Value> result;    // none for a game that was not played, or was recorded in format 1
    std::optional<Score> score;
};

inline GameRow row_of(const GameRecord& game, std::int64_t batch) {
    return {game.number,
            game.start,
            game.seat,
            game.player().verdict,
            game.player().usage,
            std::ssize(game.warnings),
            batch,
            game.result(),
            game.score()};
}

// What is known of a finished trial beyond its games.
struct TrialSummary {
    std::optional<ProofSummary> proof;
    std::optional<Duration> spent_budget;  // the games that were left when it ran out are `skipped`
    std::optional<Signs> signs;            // none in a record of format 1
    std::map<std::string, std::string> judge_messages;  // on the first few tests that passed with one
    std::vector<Code> explanations;  // the common bugs that would give every answer to its searches
    std::optional<Rate> rate;
    std::optional<Mean> mean;

    FIELDS(proof, spent_budget, signs, judge_messages, explanations, rate, mean)
};

// Why the program's interface cannot play this start from this seat, if it cannot.
using WhyUnsupported = std::function<std::optional<std::string>(const std::string& start, Seat seat)>;

// A trial is one program on one suite.
struct TrialSetup {
    const Suite& suite;      // must outlive the plan
    std::uint64_t seed = 0;  // the run's
    std::function<Job(std::vector<GameOrder>)> make_job;
    WhyUnsupported why_unsupported;
    // The games that the record holds of this program in the task's other suites.
    std::function<std::vector<RecordedLine>()> other_games;
    bool in_blocks = false;     // see Series
    bool plays_all = false;     // even where the mark is clear sooner
    bool mixes_starts = false;  // it may stop only once each has been played equally often
};

// Decides one program's verdicts on one suite, as a pure function of the results that it has taken. A new
// plan is resumed by taking the stored results in their order. Its job ids are never negative, and differ
// from those that it has taken. It is never shown a judge error.
class TrialPlan : public Plan {
public:
    // Once done: every game in suite order. A row's batch is the id of the job that played it, or `no_batch`.
    virtual std::vector<GameRow> games() const = 0;
    // The full record for a row with `no_batch`.
    virtual GameRecord unplayed(const GameRow& row) const = 0;
    virtual TrialSummary summary() const = 0;
};

using Bar = std::variant<RateTerms, AverageTerms>;

// Plays a suite game by game, in chunks. With a bar, it stops once its test allows that.
std::unique_ptr<TrialPlan> make_suite_plan(TrialSetup setup, const std::optional<Bar>& bar = std::nullopt);
// Under a solved engine, works the rate out. The games come first: they hold the program to its limits, check
// its answers, and give the rate where there can be no proof.
std::unique_ptr<TrialPlan> make_exact_rate_plan(const TrialSetup& setup, const RateTerms& terms);

}  // namespace arbiter
