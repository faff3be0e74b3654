#pragma once

// A game of a run, with all that it takes to draw it or to play it again.

#include "harness/authoring/game_text.hpp"
#include "harness/grading/gradebook.hpp"

namespace arbiter {

struct RecordedGame {
    std::string task;
    std::vector<std::string> names;  // by entrant: submissions' ids, or ref:STRATEGY
    GameRecord record;
    std::optional<GameSpec> game;  // none for a puzzle's or a judge's case
    // The job that plays it again, given a way to find a side by its name.
    std::function<Job(const std::function<Contestant(const std::string&)>&)> job;
    bool is_proof = false;
    bool played = true;  // unless it was skipped, unsupported, or forfeited before a move
    // By id, in a tournament: a later run may have replaced the programs that played it.
    std::map<std::string, std::string> program_keys;
};

// Throws InputError, saying which part of the id is unknown.
RecordedGame find_game(const Gradebook& gradebook, const std::string& id);

// Plays it again in a new process, and writes nothing in the run's folder. `sandbox` overrides the
// recorded one. Throws InputError where that cannot be done.
GameRecord play_again(const Gradebook& gradebook, const RecordedGame& game,
                      const std::optional<std::string>& sandbox, std::optional<Duration> time);

}  // namespace arbiter
