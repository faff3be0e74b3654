#pragma once

// Tries an instructor's engine with scripted seats, and says what it does that an engine must not.

#include "harness/executor/executor.hpp"
#include "harness/grading/gradebook.hpp"

namespace arbiter {

// Whether `random` can take a seat. The task must have a suite.
bool lists_legal_moves(const Task& task, Executor& executor);

// Gives a sentence for each thing. The suite gives the rules. `lines` are games of the samples under those,
// which are all there is to go by where the engine lists no moves.
std::vector<std::string> check_engine(const Task& task, const Suite& suite,
                                      const std::vector<GameRecord>& lines, Executor& executor);

}  // namespace arbiter
