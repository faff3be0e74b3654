#pragma once

#include <string>

#include "harness/store/inputs.hpp"
#include "harness/tournament/pairing.hpp"

namespace arbiter {

inline bool is_reference(const Entrant& entrant) {
    return entrant.key.empty();
}

// Every submission in the record as it is now, and the reference players. The task must have a tournament.
Lineup make_lineup(const Database& record, const RunInfo& run, const Task& task);

// Leaves the entrant's program out of later lineups, so that the others can be ranked. It is for one whose
// games cannot be judged; `why` begins with `judge_error_words` unless the glue failed.
inline constexpr std::string_view judge_error_words = "judge error: ";
void withdraw(Database& record, const Lineup& league, const Entrant& entrant, const std::string& why);
void forget_withdrawals(Database& record);

// Throws InputError where the config names an id that is not there, or too few can play.
void check_lineup(const Lineup& lineup);

// `no_entrant` for an id that is not in it.
int entrant_number(const Lineup& lineup, std::string_view id);

Schedule schedule_of(const Lineup& lineup);

// A match's games come in sets, in which one start is played with each side in each seat. With three seats or
// more they go round the table both ways, so that nobody always follows the same other.
int games_in_a_set(const Lineup& lineup);
// The side in each seat, in the game with this index.
std::vector<int> seating_in_match(const Lineup& lineup, std::int64_t game);
std::int64_t games_in_a_match(const Lineup& lineup);
std::size_t start_number(const Lineup& lineup, std::int64_t game);  // both from 0

// "amber-heron-3f9a1". It depends on these two alone, and without the secret it says nothing of the id.
std::string pseudonym(const std::string& secret, const std::string& id);

}  // namespace arbiter
