#pragma once

#include "referee/play/game_loop.hpp"

namespace arbiter {

// Asks the player, which must move first, for one answer, and judges it.
Attempt ask_question(const Matchup& matchup, const GameOrder& order, const Question& question,
                     Visits& visits);

}  // namespace arbiter
