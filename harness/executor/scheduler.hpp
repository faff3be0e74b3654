#pragma once

#include <functional>

#include "harness/console/progress.hpp"
#include "harness/executor/executor.hpp"
#include "harness/plans/plan.hpp"

namespace arbiter {

inline constexpr int attempts_per_job = 3;

// The next plan, or null when there are no more.
using PlanSource = std::function<std::unique_ptr<Plan>()>;

// Runs every plan to its end, retrying jobs that meet a judge error. The plan with the least work left is
// served first. A new one is begun unless a live one is nearly done. `between_jobs` is called often, when the
// referees have their work. Throws Interrupted.
void run_plans(const PlanSource& source, Executor& executor, Progress& progress,
               const std::function<void()>& between_jobs = nullptr);

}  // namespace arbiter
