#pragma once

// A finished match keeps its outcomes, so it reads the same whatever rules a later release plays by.

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "harness/store/trials.hpp"

namespace arbiter {

// Whoever has a verdict other than `pass` forfeited the game.
struct SideOutcome {
    int half_points = 0;
    Verdict verdict = Verdict::pass;
    std::optional<double> score;  // where the game gave it one; with the luck taken out where it can be

    bool operator==(const SideOutcome&) const = default;
    FIELDS(half_points, verdict, score)
};

// One game, for each of a match's sides.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector never allocates
struct Outcome {
    boost::container::small_vector<SideOutcome, 2> sides;
    std::int32_t batch = -1;  // where its record is; negative if no move was made

    // The first of two sides', where both have one.
    std::optional<Score> score() const;
    // In half points, where one side is held against another. Nothing where both forfeited.
    std::optional<int> between(int one, int another, RankBy rank_by) const;
};

// An outcome as it is stored. A large tournament has millions, so a game of two has a shorter form.
struct MatchGame {
    std::int64_t number = 0;
    Value result = Value::loss;  // the first side's
    Verdict first = Verdict::pass;
    Verdict second = Verdict::pass;
    std::int64_t batch = no_batch;
    std::optional<Score> score;                     // the first side's
    std::optional<std::vector<SideOutcome>> sides;  // or else these, in place of all but the batch

    FIELDS(number, result, first, second, batch, score, sides)
};

// Something that happened to one side, which its results do not show.
struct SideNotes {
    bool starved = false;  // for a core, in a game that it did not win
    std::string lacked;    // see Signs

    void add(const SideNotes& other) {
        starved |= other.starved;
        lacked = std::max(lacked, other.lacked);
    }

    FIELDS(starved, lacked)
};

struct MatchSummary {
    std::vector<MatchGame> games;  // but for those that a warm-up decided
    std::vector<SideNotes> sides = std::vector<SideNotes>(2);

    FIELDS(games, sides)
};

MatchGame match_game(const GameRecord& game, std::int64_t batch);
// The others win where there is just one, and else draw.
Outcome forfeit(const std::vector<bool>& by_side);
MatchGame forfeited_game(std::int64_t number, int side, int sides = 2);
Outcome outcome_of(const MatchGame& game);

void save_match(Database& record, std::int64_t trial, const MatchSummary& summary);
// Nothing for an unfinished trial.
std::optional<MatchSummary> match_summary_of(const Trial& trial);

}  // namespace arbiter
