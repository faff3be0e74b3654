#pragma once

// A game is played once. A second try, for any reason, counts only if it repeats the moves so far.

#include "referee/play/game_loop.hpp"

namespace arbiter {

// Plays one game from its start and judges it, each time that it is called.
using PlayOnce = std::function<Try()>;

// A time-out so near the limit that it may be tried once more.
bool is_narrow_timeout(const Conduct& conduct);
Warning warning_of(Code code, const Conduct& attempt, Seat seat);

// Whether `moves` begin with all of `first`.
bool begins_with(std::string_view moves, std::string_view first);

// Takes a first try by new processes, and plays a narrow time-out once more.
GameRecord retry_if_narrow(const Players& players, const PlayOnce& play, Try first);
GameRecord play_fresh(const Players& players, const PlayOnce& play);

// Holds a game to the moves of its earlier tries. Whatever goes wrong is thrown as a BrokenGame, whose moves
// begin with those.
GameRecord play_after(const Breakdown& earlier, const std::function<GameRecord()>& play);

}  // namespace arbiter
