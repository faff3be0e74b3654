#pragma once

// Who plays whom, as a pure function of the results so far. Entrants are numbered from 0.

#include <array>

#include "harness/assignment/tournament.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

// One game, for a match's two sides. Whoever has a verdict other than `pass` forfeited it.
struct Outcome {
    std::array<std::uint8_t, 2> half_points{};
    std::array<Verdict, 2> verdicts{};
    std::int32_t batch = -1;     // where its record is; negative if no move was made
    std::optional<Score> score;  // the first side's, where the game keeps one and reached its end
};

inline constexpr int no_entrant = -1;

// Two entrants over every start from both seats, or a bye.
struct Match {
    std::array<int, 2> sides{no_entrant, no_entrant};  // the lower number first; a bye has no second
    int meeting = 0;                                   // how often they have met before
    bool settled = false;
    std::int64_t trial = 0;
    std::vector<Outcome> games;  // once settled

    bool is_bye() const { return sides[1] == no_entrant; }
    std::int64_t half_points(int side) const;
    std::int64_t forfeits(int side) const;
    double widest_margin() const;
    // The side's lead in the scores. A forfeit counts as a loss by `widest`, so that giving up never pays.
    double margin(int side, double widest) const;
};

using Round = std::vector<Match>;

struct Schedule {
    TournamentFormat format = TournamentFormat::round_robin;
    std::vector<int> seeding;  // every entrant, best first
    std::vector<int> challengers;
    int rounds = 0;                    // of a Swiss; 0 means enough to leave one unbeaten
    std::int64_t bye_half_points = 0;  // in a Swiss
    std::int64_t unbracketed = 0;      // the last of the seeding, who have no place in a knockout
};

Match match_of(int one, int another);

// Empty once the tournament is over. A round robin and a gauntlet are one round each.
Round next_round(const Schedule& schedule, const std::vector<Round>& played);
Round next_swiss_round(const Schedule& schedule, const std::vector<Round>& played);

// By entrant, over the settled matches.
std::vector<std::int64_t> total_half_points(const Schedule& schedule, const std::vector<Round>& rounds);

// Who advances in a knockout: more points, then fewer forfeits, then the score, then the better seed.
int winner_of(const Schedule& schedule, const Match& match);

}  // namespace arbiter
