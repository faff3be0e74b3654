#pragma once

#include "harness/suites/suite_kind.hpp"

namespace arbiter {

// Games against a reference player. `expect` is the result that passes; without it, each start's value is.
std::shared_ptr<SuiteKind> games_against(const std::string& opponent, std::optional<Value> expect = {},
                                         const std::string& digest = "");

// The names in what SuiteKind::opponent gives for a suite of whole games.
std::vector<std::string> opponents_in(const std::string& list);
// Under an engine, the start of a suite's games with these in the other seats: "against grudger, random".
std::string table_against(const GameSpec& game, const std::vector<std::string>& opponents);
std::vector<std::string> opponents_at(const GameSpec& game, const std::string& table);

// For games that only show whether a program runs. An instructor's engine need not list the legal moves, so
// there the program meets its own copy, which no config can name.
std::string sparring_partner(const GameSpec& game);
inline const std::string own_copy = "its own copy";

// All of a job but its opponent and its expected result.
PlayJob play_job(const Task& task, const Suite& suite, const Contestant& player,
                 const std::vector<GameOrder>& games);

// What a tournament must show for a suite's points: a place, or a match won against a reference player.
struct Award {
    std::string opponent;        // empty for a place
    std::vector<double> places;  // points, from first place down; none means evenly down to 0 for the last

    FIELDS(opponent, places)
};

std::shared_ptr<SuiteKind> award_for(const Award& award);

}  // namespace arbiter
