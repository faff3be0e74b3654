#pragma once

#include "referee/play/table.hpp"

namespace arbiter {

// Has an instructor's engine run one game at the table, and closes that. The engine's process serves later
// games too. Its faults are thrown.
std::optional<std::string> relay_game(const GameSpec& spec, SandboxMode sandbox, Table& table,
                                      GameRecord& record);

// The next game gets a new one.
void end_engine_process();

}  // namespace arbiter
