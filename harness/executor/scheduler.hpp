#pragma once

#include <functional>

#include "harness/console/progress.hpp"
#include "harness/executor/executor.hpp"
#include "harness/plans/plan.hpp"

namespace arbiter {

inline constexpr int attempts_per_job = 3;

// The next plan, or null when there are no more.
using PlanSource = std::function<std::unique_ptr<Plan>()>;

// Runs every plan to its end, retrying jobs that meet a judge error. A new plan is begun only when the live
// ones cannot fill the executor, so that memory does not grow with the class. Throws Interrupted.
void run_plans(const PlanSource& source, Executor& executor, Progress& progress);

}  // namespace arbiter
