#pragma once

#include "harness/assignment/task.hpp"
#include "harness/store/inputs.hpp"
#include "harness/tournament/lineup.hpp"
#include "harness/tournament/sprt.hpp"

namespace arbiter {

// Bounds what a hung entrant costs. Each program first plays the largest start from both seats against
// `random`. If it times out there, it plays every start and seat three times, as a suite. Where it never got
// through a start in time, it is barred from that start and seat, and forfeits it unplayed against everyone.
// That depends on no other entrant, so it is the same whoever else enters and however the jobs are ordered.
struct WarmUp {
    std::optional<Suite> to_play;  // while it is not over
    std::string suite_key;         // for `to_play`
    std::vector<std::int64_t> trials;
    std::vector<bool> barred;  // by start, then seat; empty where nothing is

    bool bars(std::size_t start, Seat seat) const {
        return !barred.empty() && barred[2 * start + (seat == Seat::second ? 1 : 0)];
    }
};

// Its state in the record. An entrant that did not build is barred from everything.
WarmUp read_warm_up(const Database& record, const Lineup& lineup, const Entrant& entrant);

// A match's trial is stored under this key and the lineup's `games_key`.
std::string match_key(const Lineup& lineup, const Match& match);

// Game `index` of the match, from 0, as its first side plays it.
GameOrder order_in_match(const Lineup& lineup, const Match& match, std::int64_t index);

// The job, without its players and games.
PlayJob match_job(const Lineup& lineup);

// Decides one match's games, as a pure function of the results that it has taken.
//
// The games are cut into chunks, each one job. If time-outs in a row end that job early, the chunk's last two
// games are tried. Where the same side times out in those too, it forfeits the games between; otherwise they
// are played.
class MatchPlan {
public:
    struct Batch {
        std::int64_t id = 0;  // means the same in every run
        PlayJob job;          // without its players
    };

    MatchPlan(const Lineup& lineup, const Match& match, const WarmUp& first, const WarmUp& second);

    std::optional<Batch> next();
    void take(std::int64_t id, const JobResult& result);

    bool done() const;
    std::int64_t settled() const { return settled_; }
    // Once done. A sequential test ends with the pair that decided it.
    std::vector<Outcome> outcomes() const;
    const std::optional<Sprt>& sprt() const { return sprt_; }

private:
    enum class Stage { whole, probe, rest };
    static constexpr std::int64_t stages = 3;

    struct Chunk {
        std::vector<std::int64_t> open;  // the games that have no outcome yet
        Stage stage = Stage::whole;
        bool running = false;
        int late_side = 0;
    };

    void settle_pairs();

    const Lineup& lineup_;
    Match match_;
    std::vector<std::optional<Outcome>> games_;
    std::vector<Chunk> chunks_;
    std::int64_t settled_ = 0;  // every game before this one counts
    std::optional<Sprt> sprt_;
};

}  // namespace arbiter
