#pragma once

#include "harness/assignment/task.hpp"
#include "harness/plans/series.hpp"
#include "harness/store/inputs.hpp"
#include "harness/store/matches.hpp"
#include "harness/tournament/lineup.hpp"
#include "harness/tournament/sprt.hpp"

namespace arbiter {

// Bounds what a hung entrant costs. Each program first plays the largest start from each seat against
// `random`. If it times out there, it plays every start and seat three times, as a suite. Where it never got
// through a start in time, it is barred from that start and seat, and forfeits it unplayed against everyone.
// That depends on no other entrant, so it is the same whoever else enters and however the jobs are ordered.
struct WarmUp {
    std::optional<Suite> to_play;  // while it is not over
    std::string suite_key;         // for `to_play`
    std::vector<std::int64_t> trials;
    std::vector<bool> barred;  // by start, then seat; empty where nothing is

    bool bars(std::size_t start, Seat seat, int seats) const {
        return !barred.empty() && barred[seats * start + number_of(seat)];
    }
};

// The suite key of its first step, or with `in_full` of its second.
std::string warm_up_key(const Lineup& lineup, bool in_full);

// Its state in the record. An entrant that did not build is barred from everything.
WarmUp read_warm_up(const Database& record, const Lineup& lineup, const Entrant& entrant);

// A match's trial is stored under this key and the lineup's `games_key`.
std::string match_key(const Lineup& lineup, const Match& match);

// Game `index` of the match, from 0, as its first side plays it.
GameOrder order_in_match(const Lineup& lineup, const Match& match, std::int64_t index);

// The job, without its players and games.
PlayJob match_job(const Lineup& lineup);

// Decides one match's games, as a pure function of the results that it has taken. Those that no warm-up has
// decided are a Series, and a side that it cuts off forfeits the rest.
class MatchPlan {
public:
    struct Batch {
        std::int64_t id = 0;
        PlayJob job;  // without its players
    };

    // The warm-ups are by entrant; without any, nobody is barred.
    MatchPlan(const Lineup& lineup, const Match& match, const std::vector<WarmUp>& warm_ups);

    std::optional<Batch> next();
    void take(std::int64_t id, const JobResult& result);
    // In place of the results, for a match that has been played.
    void restore(const MatchSummary& summary);

    bool done() const;
    std::int64_t settled() const { return settled_; }
    // Once done. A sequential test, or a level match, ends with the pair that decided it.
    std::vector<Outcome> outcomes() const;
    MatchSummary summary() const;
    const std::vector<SideNotes>& notes() const { return notes_; }
    const std::optional<Sprt>& sprt() const { return sprt_; }

private:
    std::vector<std::int64_t> bar_games(const std::vector<WarmUp>& warm_ups);
    MatchGame counted_game(std::size_t place) const;
    void settle_sets();
    std::int64_t main_games() const;

    const Lineup& lineup_;
    Match match_;
    std::vector<std::optional<Outcome>> games_;  // those that count
    std::vector<std::int64_t> open_;             // the game at each place of the series
    Series series_;
    std::map<std::size_t, MatchGame> played_;  // by place
    std::size_t counted_ = 0;                  // places
    std::vector<SideNotes> notes_;
    std::int64_t settled_ = 0;  // every game before this one counts
    int lead_ = 0;              // the first side's in those, in half points
    std::optional<Sprt> sprt_;
};

}  // namespace arbiter
