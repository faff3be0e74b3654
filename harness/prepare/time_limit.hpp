#pragma once

#include "harness/config/config.hpp"

namespace arbiter {

// Gives each suite of a Kattis package that has no time limit the one that Kattis would: a multiple of the
// slowest accepted submission's time, in whole seconds. The suites must be prepared. Throws InputError.
void derive_time_limits(Task& task, const Config& config);

}  // namespace arbiter
