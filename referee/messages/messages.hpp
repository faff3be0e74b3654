#pragma once

// The words for a record's codes. Nothing here solves a position or runs a rules program.
// Where a function takes a pointer to the game, it is null under an engine, for a puzzle's or a judge's case,
// and for a stored game that can no longer be made.

#include "referee/protocol/record.hpp"

namespace arbiter {

// "made an illegal move": without the particulars, to group by. Empty for a pass.
std::string cause_of(const Conduct& conduct);

// "N = 10, move 3: took 5, but at most 2 may be taken". Empty for a pass.
std::string message_of(const Game* game, const GameRecord& record);
std::string message_of(const Game* game, const GameRecord& record, Seat seat);
std::vector<std::string> warnings_of(const Game* game, const GameRecord& record);

// "proved: every line holds, in 10,852 positions"
std::string statement_of(const ProofSummary& summary);
std::vector<std::string> remarks_of(const ProofSummary& summary);

// "wrote more than 1 MiB of output": for a compiler's or a judge's fault, which no record holds.
std::string detail_of(const Reason& reason);

}  // namespace arbiter
