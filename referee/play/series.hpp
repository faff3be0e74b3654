#pragma once

#include "referee/play/game_loop.hpp"

namespace arbiter {

// Calls `play` on each order, until the job must end early.
JobResult play_in_order(const std::vector<GameOrder>& orders, const EarlyEnd& early_end,
                        const std::function<GameRecord(const GameOrder&)>& play);

JobResult play_series(const Game& game, const PlayJob& job, SandboxMode sandbox);

}  // namespace arbiter
