#pragma once

#include "harness/plans/plan.hpp"

namespace arbiter {

enum class Status { graded, build_error, missing, pending, needs_review, judge_error };

std::string_view name_of(Status status);

// What a suite, or a whole submission, has earned.
struct Mark {
    Status status = Status::pending;
    std::string message;          // why it is not graded
    std::optional<double> score;  // none where it would not be the student's doing
    double max_score = 0;
};

// A suite's games, added up.
struct Tally {
    std::map<Verdict, std::int64_t> verdicts;  // only those that occurred
    std::int64_t games = 0;
    double unearned = 0;  // the parts that passed tests missed, where a judge's score counts
    Duration cpu{};
    Duration wall{};
    Usage peak;                     // each figure's highest in any one game
    std::int64_t close = 0;         // games that came near a time limit
    std::int64_t short_of_cpu = 0;  // games; see is_short_of_cpu
    std::int64_t replays = 0;       // attempts that did not count

    std::int64_t count(Verdict verdict) const;
};

Tally tally_of(const std::vector<GameRow>& games);

// Removes binary noise, so that 0.1 + 0.2 points are 0.3.
double round_points(double points);

// Of the games that count. It is 1 where none does.
double share_passed(const Suite& suite, const Tally& tally);

// From nothing at the share `zero`, evenly up to all the points at `bar`.
double points_between(double share, double zero, double bar, double points);

Mark mark_games(const Suite& suite, const Tally& tally, double zero = 0);

}  // namespace arbiter
