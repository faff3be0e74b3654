#pragma once

// Practice games between the attempts that count, and the ratings from them. A *player* is an attempt's
// number, or a reference player's id.

#include "harness/serve/forks.hpp"
#include "harness/serve/ledger.hpp"
#include "harness/tournament/standings.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

struct LadderGame {
    std::int64_t number = 0;
    std::string opponent;
    Value result = Value::loss;
    bool is_fault = false;  // the player's own
};

class Ladder {
public:
    Ladder(const ServeOptions& options, Ledger& ledger, Forks& forks)
        : options_(options), ledger_(ledger), forks_(forks) {}

    // For a new setting: reads the games that were played under the same rules.
    void reset();
    // Enters the attempt that counts for this student, if it can play, in place of the team's others.
    void update(const std::string& id);
    // Starts games where a referee is idle, and has the ratings worked out now and then.
    void advance();

    // As of the last ratings. Each row's id is a player.
    const Standings& standings() const { return standings_; }
    std::string name_of(const std::string& player) const;
    const std::vector<LadderGame>& games_of(const std::string& player) const;
    // Empty for an attempt that plays, or would if it counted.
    std::string why_parked(const Upload& attempt) const;
    // As the player saw it. It must be one of its games.
    GameRecord record_of(std::int64_t game, const std::string& player) const;

private:
    using Pair = std::pair<std::string, std::string>;

    void count(std::int64_t number, const Pair& pair, Value result, int faults);
    std::optional<std::string> opponent_for(const std::string& player) const;
    void save(const Pair& pair, const GameRecord& game);
    void play(const Pair& pair);
    void rate();

    const ServeOptions& options_;
    Ledger& ledger_;
    Forks& forks_;
    Forks rater_{1};
    std::string key_;
    std::set<std::string> players_;
    std::set<std::string> wanting_;  // games
    std::set<std::string> playing_;
    std::map<std::string, std::vector<LadderGame>> games_;
    std::map<std::string, double> ratings_;
    Standings standings_;
    bool is_rated_ = true;
    std::chrono::steady_clock::time_point next_rating_;
};

// The program of an attempt that is graded. Only for a copy of the server.
Program program_of(const Ledger& ledger, const Upload& attempt, const Task& task);
// Likewise.
JobResult play_in_copy(const PlayJob& job, const ServeOptions& options);

}  // namespace arbiter
