#pragma once

#include "referee/play/game_loop.hpp"

namespace arbiter {

// Asks the player, which must move first, for one answer, and judges it.
Try ask_question(const Matchup& matchup, const GameOrder& order, const Question& question);

}  // namespace arbiter
