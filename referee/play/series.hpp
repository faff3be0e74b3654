#pragma once

#include "referee/play/game_loop.hpp"

namespace arbiter {

// A time-out so near the limit that it is tried once more.
bool is_narrow_timeout(const Conduct& conduct);
Warning warning_of(Code code, const Conduct& attempt, Seat seat);

// Plays a game until an attempt counts. A fault in a process that had played before, and a narrow time-out,
// are each tried once more, in a new process; the earlier attempt stays as a warning.
GameRecord play_with_retries(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves = -1);

// Calls `play` on each order, and stops early once a side has had `max_timeouts` time-outs in a row.
std::vector<GameRecord> play_in_order(const std::vector<GameOrder>& orders, int max_timeouts,
                                      const std::function<GameRecord(const GameOrder&)>& play);

std::vector<GameRecord> play_series(const Game& game, const PlayJob& job, SandboxMode sandbox);

}  // namespace arbiter
