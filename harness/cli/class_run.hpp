#pragma once

// What grade, tournament, check and verify share. The last two are practice runs: they decide no grade.

#include <functional>
#include <set>

#include "harness/cli/command.hpp"
#include "harness/run/session.hpp"

namespace arbiter {

std::vector<Option> run_flags();

ExecutorOptions read_executor_options(const Arguments& arguments, const fs::path& out);

// The command's second operand is SUBMISSIONS.
RunOptions read_run_options(const Arguments& arguments);

// These flags of `grade`, and an --out without which nothing is kept.
std::vector<Option> practice_flags(const std::set<std::string>& names);

// The run goes to `temporary` unless --out is given. Throws InputError where --out already holds a run,
// which might be a class's.
RunOptions read_practice_options(const Arguments& arguments, const fs::path& temporary);

// Builds and plays all that the session has, and finishes it. Returns how many judge errors there were.
int run_practice(Session& session, Tidy tidy = Tidy::suites);

// Builds the programs and calls `play`. Returns how many judge errors there were. If it is interrupted it
// calls `write_reports`, so that an earlier run's reports cannot pass for this one's.
int build_and_play(Session& session, int (*play)(Session&), const std::function<void()>& write_reports);

void list_reports(const std::vector<fs::path>& files);

// If there were judge errors it prints `message`, with "2 judge errors" in place of its {}.
int exit_status(int judge_errors, std::string_view message, bool failure_found = false);

}  // namespace arbiter
