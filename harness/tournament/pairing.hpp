#pragma once

// Who plays whom, as a pure function of the results so far. Entrants are numbered from 0.

#include "harness/store/matches.hpp"

namespace arbiter {

inline constexpr int no_entrant = -1;

// An entrant for each of the game's seats, over every start and seating; or a bye.
struct Match {
    std::vector<int> sides{no_entrant, no_entrant};  // the lower numbers first; a bye has no second
    int meeting = 0;                                 // how often they have met before
    bool settled = false;
    std::int64_t trial = 0;
    std::vector<Outcome> games;  // once settled

    bool is_bye() const { return sides.back() == no_entrant; }
    int size() const { return static_cast<int>(sides.size()); }
    // Nothing for an entrant that is not in it.
    std::optional<int> side_of(int entrant) const;
    std::int64_t half_points(int side) const;
    std::int64_t forfeits(int side) const;
    double widest_margin() const;
    // The side's lead in the scores. A forfeit counts as a loss by `widest`, so that giving up never pays.
    double margin(int side, double widest) const;
    // The sum of the side's scores, and their count. A forfeit with no score counts as `least`. A game that
    // another side's forfeit left with none does not count.
    std::pair<double, std::int64_t> scores(int side, double least) const;
};

using Round = std::vector<Match>;

struct Schedule {
    TournamentFormat format = TournamentFormat::round_robin;
    std::vector<int> seeding;  // every entrant, best first
    std::vector<int> challengers;
    int rounds = 0;                    // of a Swiss; 0 means enough to leave one unbeaten
    std::int64_t bye_half_points = 0;  // in a Swiss
    std::int64_t unbracketed = 0;  // the last of the seeding, who have no place in a knockout or at a table
    int seats = 2;
};

Match match_of(int one, int another);

// Empty once the tournament is over. A round robin and a gauntlet are one round each.
Round next_round(const Schedule& schedule, const std::vector<Round>& played);
// For a game that is not for two. Everyone sits at the same number of tables, and meets everyone else.
Round fill_tables(const std::vector<int>& entrants, int seats);
Round next_swiss_round(const Schedule& schedule, const std::vector<Round>& played);

// By entrant, over the settled matches.
std::vector<std::int64_t> total_half_points(const Schedule& schedule, const std::vector<Round>& rounds);

// Who advances in a knockout, and by the first of these that is not level.
struct Winner {
    enum class By { points, forfeits, score, seed };

    int entrant = 0;
    By by = By::points;
};

Winner winner_of(const Schedule& schedule, const Match& match);

}  // namespace arbiter
