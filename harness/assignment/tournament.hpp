#pragma once

#include <array>

#include "referee/protocol/job.hpp"

namespace arbiter {

// For each start that is not the game's own: the moves that lead to it, or nothing where they are not known.
using LeadIns = std::map<std::string, std::string>;

inline std::string lead_in_of(const LeadIns& lead_ins, const std::string& start) {
    return lead_ins.contains(start) ? lead_ins.at(start) : "";
}

enum class TournamentFormat { round_robin, gauntlet, swiss, knockout };

constexpr auto names_of(TournamentFormat /*any*/) {
    return std::array{"round-robin", "gauntlet", "swiss", "knockout"};
}

enum class RankBy { wins, score };

constexpr auto names_of(RankBy /*any*/) {
    return std::array{"wins", "score"};
}

// A sequential test of whether the candidate is `elo1` stronger than the baseline, rather than `elo0`.
struct SprtTerms {
    std::string candidate;
    std::string baseline;  // empty means the only other entrant
    double elo0 = 0;
    double elo1 = 20;
    double alpha = 0.05;
    double beta = 0.05;

    FIELDS(candidate, baseline, elo0, elo1, alpha, beta)
};

// The prior of the ratings, in draws for each player. 0 is allowed too.
inline constexpr double default_prior = 1;
inline constexpr double least_prior = 0.001;
inline constexpr double most_prior = 1000;

struct Tournament {
    TournamentFormat format = TournamentFormat::round_robin;
    RankBy rank_by = RankBy::wins;
    std::vector<std::string> starts;  // smallest first
    LeadIns lead_ins;
    int spare = 0;  // the last of the starts, which a knockout plays only while a match is level
    int top = 0;    // in a final: how many of the league it takes
    int repeat = 1;
    Limits limits;
    int max_timeouts = 5;
    std::optional<Duration> budget;              // for each match
    std::vector<std::string> include;            // reference players' names
    std::map<std::string, int> revisions;        // of those, by id; 1 where there is none
    std::map<std::string, std::string> digests;  // of the staff's players among them, by id
    std::vector<std::string> challengers;        // ids; in a gauntlet, those who play everyone
    std::vector<std::string> seeds;              // ids, best first; the rest are drawn
    int rounds = 0;                              // of a Swiss; 0 means enough to leave one unbeaten
    std::optional<SprtTerms> sprt;
    double prior = default_prior;
    bool pseudonyms = false;
    std::string pseudonym_secret;  // empty means the record's own

    FIELDS(format, starts, repeat, limits, max_timeouts, budget, include, revisions, challengers, seeds,
           rounds, sprt, prior, pseudonyms, pseudonym_secret, lead_ins, digests, spare, top, rank_by)
};

}  // namespace arbiter
