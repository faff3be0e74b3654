#pragma once

// A trial is one program on one suite. Each job's result is stored as a batch the moment it comes in; when
// the trial is decided, the games that count get a slim row each.

#include <functional>
#include <set>

#include "harness/plans/plan.hpp"
#include "harness/store/database.hpp"

namespace arbiter {

struct Trial {
    std::int64_t id = 0;
    bool finished = false;
    std::string error;    // the judge error that stopped it last time
    std::string summary;  // MessagePack: a suite's TrialSummary, or a match's outcomes
};

// Of a suite's trial.
TrialSummary summary_of(const Trial& trial);

std::optional<Trial> find_trial(const Database& record, std::string_view program_key,
                                std::string_view suite_key);
Trial load_trial(const Database& record, std::int64_t id);
// Finds or makes the trial, and forgets its judge error.
Trial open_trial(Database& record, std::string_view program_key, std::string_view suite_key);
void fail_trial(Database& record, std::int64_t trial, std::string_view error);
// Also drops the batches that no game refers to. Call it inside a transaction.
void finish_trial(Database& record, std::int64_t trial, const std::vector<GameRow>& games,
                  const TrialSummary& summary);
// Puts `games` in place of those with their numbers, in a finished trial. Call it inside a transaction.
void replace_games(Database& record, std::int64_t trial, const std::vector<GameRecord>& games,
                   const TrialSummary& summary);
void save_summary(Database& record, std::int64_t trial, const std::string& summary);
// Under another suite key, unless there is such a trial already.
void copy_trial(Database& record, std::int64_t trial, std::string_view suite_key);
// That of a visible proof as it stood before any game of a hidden suite refuted it.
inline std::string without_hidden_games(const std::string& suite_key) {
    return suite_key + "/open";
}
void drop_trial(Database& record, std::string_view program_key, std::string_view suite_key);
// Drops the trials that are no current program's on a current suite. A tournament's, whose suite keys begin
// with "tournament/", are left to it.
void drop_unused_trials(Database& record);
void drop_other_tournament_trials(Database& record, const std::set<std::int64_t>& used);

void save_batch(Database& record, std::int64_t trial, std::int64_t batch, const JobResult& result);
JobResult load_batch(const Database& record, std::int64_t trial, std::int64_t batch);
// In the order in which they were saved.
void for_each_batch(const Database& record, std::int64_t trial,
                    const std::function<void(std::int64_t batch, const JobResult&)>& visit);

std::vector<GameRow> load_games(const Database& record, std::int64_t trial);
// Those that were neither won nor excused.
std::vector<GameRow> load_games_not_won(const Database& record, std::int64_t trial);
GameRecord load_game(const Database& record, std::int64_t trial, const GameRow& row);

}  // namespace arbiter
