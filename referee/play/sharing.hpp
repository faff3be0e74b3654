#pragma once

// A game's verdict is what a fresh process gets, playing it once. See docs/processes.md.

#include "common/random.hpp"
#include "referee/play/game_loop.hpp"

namespace arbiter {

// Plays one game from its start and judges it, each time that it is called.
using PlayOnce = std::function<Attempt()>;

// A time-out so near the limit that it may be tried once more.
bool is_narrow_timeout(const Conduct& conduct);
Warning warning_of(Code code, const Conduct& attempt, Seat seat);

// Whether `moves` begin with all of `first`.
bool begins_with(std::string_view moves, std::string_view first);

// Takes an attempt by new processes. A narrow time-out is played once more, which counts if it repeats the
// moves.
GameRecord retry_if_narrow(const Matchup& matchup, const PlayOnce& play, Attempt first);
GameRecord play_fresh(const Matchup& matchup, const PlayOnce& play);

// The chance of a check that gives a series of this length at least 16 of them. From 1 up, nothing is shared.
double check_rate_for(std::size_t games);

// Lets processes play game after game, until a game that is also played in new ones goes otherwise.
class Sharing {
public:
    Sharing(bool allowed, double check_rate);

    // `is_suspect` asks for the check of a game that would not otherwise get one.
    GameRecord play(const Matchup& matchup, const PlayOnce& play,
                    const std::function<bool(const GameRecord&)>& is_suspect = nullptr);

    void set_check_rate(double rate) { check_rate_ = rate; }
    void end() { allowed_ = false; }

private:
    bool needs_check(const Matchup& matchup, const GameRecord& record);

    bool allowed_;
    double check_rate_;
    Random random_;
    std::int64_t games_ = 0;
    int checked_losses_ = 0;
    // Of the time limit: the last game's share, and the last shared game's.
    double last_share_ = 0;
    double last_shared_share_ = 0;
};

}  // namespace arbiter
