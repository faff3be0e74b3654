#pragma once

// Why a program lost its points: its failed games, grouped by cause.

#include "harness/grading/gradebook.hpp"

namespace arbiter {

// The smallest of the games that went wrong in one place: in one position, or for a fault from one start.
struct Example {
    const SuiteResult* suite = nullptr;  // both point into the student's result
    const GameRow* row = nullptr;
    std::string message;
    std::optional<Mistake> mistake;
    std::int64_t games = 0;  // that went wrong in this place
};

struct Cause {
    Verdict verdict = Verdict::outplayed;
    std::string words;  // "threw away a won position"
    std::int64_t games = 0;
    std::vector<const SuiteResult*> suites;  // where it occurred
    std::vector<std::string> starts;         // as the game describes them, each once, smallest first
    std::vector<Example> examples;           // smallest first; never empty
};

// "N = 10", or the start's own text where there is no game to describe it.
std::string start_label(const Game* game, const std::string& start);
// A board cannot be read in one line, so it goes by its number. `place` is from 0.
std::string start_in_a_list(const Game* game, const std::string& start, std::size_t place);
bool has_board(const Game* game);

// Over the student's suites of this task, the cause with the smallest example first. It reads only the
// batches that hold a failure.
std::vector<Cause> causes_of(const Gradebook& gradebook, const StudentResult& student, const Task& task);

// Where `suite` ran out of time and nothing shows the program to be wrong, a suite that passed the same games
// under a looser limit.
const SuiteResult* passed_with_more_time(const StudentResult& student, const SuiteResult& suite);

}  // namespace arbiter
