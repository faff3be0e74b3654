#pragma once

// A finished match keeps its outcomes, so it reads the same whatever rules a later release plays by.

#include "harness/store/trials.hpp"

namespace arbiter {

struct MatchGame {
    std::int64_t number = 0;
    Value result = Value::loss;  // the first side's
    Verdict first = Verdict::pass;
    Verdict second = Verdict::pass;
    std::int64_t batch = no_batch;
    std::optional<Score> score;  // the first side's

    FIELDS(number, result, first, second, batch, score)
};

// Something that happened to one side, which its results do not show.
struct SideNotes {
    bool starved = false;  // for a core, in a game that it did not win

    FIELDS(starved)
};

struct MatchSummary {
    std::vector<MatchGame> games;  // but for those that a warm-up decided
    std::vector<SideNotes> sides = std::vector<SideNotes>(2);

    FIELDS(games, sides)
};

MatchGame match_game(const GameRecord& game, std::int64_t batch);
MatchGame forfeited_game(std::int64_t number, int side);

void save_match(Database& record, std::int64_t trial, const MatchSummary& summary);
// Nothing for an unfinished trial.
std::optional<MatchSummary> match_summary_of(const Trial& trial);

}  // namespace arbiter
