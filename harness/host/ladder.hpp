#pragma once

// Practice between the attempts that count: a rule for who meets whom next, and the ratings. Each meeting is
// an ordinary match, on one of the tournament's starts.

#include "harness/host/queue.hpp"
#include "harness/tournament/match_plan.hpp"

namespace arbiter {

inline constexpr std::string_view standings_fact = "standings";

inline bool is_landmark(const std::string& entrant) {
    return entrant.starts_with(reference_prefix);
}

class Ladder {
public:
    // It reads the games that were played under the same rules. Without a tournament it does nothing.
    Ladder(Session& session, const Gradebook& gradebook, Database& board, const Course& course,
           const Queue& queue);

    // Enters each attempt that counts and can play. The one before it plays on until it is ready.
    void update_entrants();
    std::unique_ptr<Plan> next_plan();
    // The fit takes a tenth of the worker's time at most.
    void rate_if_due();

    bool is_idle() const { return playing_.empty() && short_of_games_.empty() && is_rated_; }
    std::set<std::int64_t> attempts_in_use() const;
    PageAnswer show_game(const PageRequest& request) const;

private:
    using Sides = std::vector<std::string>;  // in order

    static inline const std::string key_prefix = "tournament/ladder/";

    const GameSpec& game() const { return task_->as<GameTask>()->game; }
    // How many numbers a meeting takes for its games.
    std::int64_t stride() const { return game().seats() > 2 ? 2 * game().seats() : 2; }
    bool are_all_present(const LadderGame& game) const;
    std::optional<GameRecord> game_of_meeting(std::int64_t trial, std::int64_t number) const;
    void count(std::int64_t trial, const Sides& sides);
    std::string why_parked(const std::string& entrant);
    std::optional<Sides> table_for(const std::string& entrant);
    std::unique_ptr<Plan> plan_meeting(Sides sides);
    void end_meeting(const Sides& sides, const std::string& key, const std::string& error);
    void add_games(Standing& row, const std::map<std::string, int>& numbers, std::vector<GameSet>& sets);

    Session& session_;
    const Gradebook& gradebook_;
    Database& board_;
    const Course& course_;
    const Queue& queue_;
    const Task* task_;
    std::string key_;
    std::map<std::string, std::string> entered_;  // the attempt's key, by each person's
    std::set<std::string> entrants_;
    std::set<std::string> short_of_games_;
    std::set<std::string> unposted_;  // their games go up with the standings, so that the two agree
    std::multiset<std::string> playing_;
    std::map<std::string, std::vector<LadderGame>> games_;
    std::map<Sides, std::int64_t> meetings_;     // of each table, and of each pair at a larger one
    std::map<std::string, std::string> parked_;  // why; empty for one that can play
    std::map<std::string, double> ratings_;
    bool is_rated_ = false;
    Duration next_rating_{};
};

// Students know each other's attempts only by this. It is the id of a reference player. Takes several too.
std::string ladder_name(const Course& course, const std::string& entrant);

}  // namespace arbiter
