#pragma once

#include "referee/play/second_try.hpp"

namespace arbiter {

// Calls `play` on each order, until the job must end early.
JobResult play_in_order(const std::vector<GameOrder>& orders, const EarlyEnd& early_end,
                        const std::function<GameRecord(const GameOrder&)>& play);

JobResult play_series(const Game& game, const PlayJob& job, SandboxMode sandbox);

// Plays one game of a job with these players, and judges it, as often as the rules for a second try allow.
// `is_first` keeps the stderr of those that pass.
GameRecord play_for_record(const PlayJob& job, const Players& players, const PlayOnce& play, bool is_first);
EarlyEnd early_end_of(const PlayJob& job);

}  // namespace arbiter
