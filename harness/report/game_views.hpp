#pragma once

// The parts of a student's feedback that suites and tournaments share.

#include <nlohmann/json_fwd.hpp>

#include "harness/grading/gradebook.hpp"

namespace arbiter {

// Text of several lines, for a <pre> and, line by line, for the indented text file.
nlohmann::json text_block(std::string text);

// A tournament judges only faults, so the losing move is looked for when a game is shown.
void find_losing_move(const Game* game, GameRecord& record);

// One game of the student's: its message, picture, replay and stderr. There is no `game` in a puzzle or a
// test.
nlohmann::json game_view(const Game* game, const GameRecord& record, const std::vector<std::string>& names);

// The command with which a student makes a crash or a bad move happen again. Empty for anything else. The
// suite gives its rules, limits and lead-ins.
std::string repeating_command(const Game* game, const Task& task, const Suite& suite,
                              const Candidate& candidate, const GameRecord& record);

// The student's part in each stage of the task's tournament.
nlohmann::json tournament_views(const Gradebook& gradebook, const StudentResult& student, const Task& task);

// "A loss against ada, 3 to 5"
std::string describe_outcome(const GameRecord& record, const std::string& opponent);

}  // namespace arbiter
