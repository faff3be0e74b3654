#pragma once

// The steps of a run, each in a file of its own.

#include <iosfwd>
#include <memory>

#include "harness/console/progress.hpp"
#include "harness/run/session.hpp"
#include "harness/store/trials.hpp"

namespace arbiter {

// Builds the session's programs that are not in the cache, and records how each fared. Returns how many
// ended in a judge error. Throws Interrupted.
int build_programs(Session& session);

// Plays every suite of the session's built programs that the record does not have yet. Returns how many
// ended in a judge error. Throws Interrupted.
int play_suites(Session& session);

// A game that the record holds refutes a proof if the program lost it from one of the proof's starts. These
// put such games into the proofs: those of one submission's suites, and those of the tournaments.
void refute_by_suites(Session& session, const std::string& id);
void refute_by_tournaments(Session& session);

// The games of the program's other suites that begin at one of this one's starts.
std::vector<RecordedLine> other_games(const Database& record, const std::string& program_key,
                                      const Task& task, const Suite& suite);

// Throws InputError unless the session's tournaments name only entrants that exist, and have enough.
void check_tournaments(Session& session);

// Plays what the record does not have yet of every task's tournament. The programs must have been built.
// Returns how many pieces of work ended in a judge error. Throws Interrupted.
int play_tournaments(Session& session);

// Says who was found and what would be built for them. It starts no program and changes no result. Throws
// InputError as a run would.
void dry_run(const Config& config, const RunOptions& options, std::ostream& out);

// Resumes the plan from the record and keeps each result there, then the verdicts or the judge error.
std::unique_ptr<Plan> recorded(std::unique_ptr<TrialPlan> plan, Database& record, std::int64_t trial);

}  // namespace arbiter
