#pragma once

#include "harness/config/config.hpp"

namespace arbiter {

// What a student may run of a prepared config: its visible suites, and a few games of each tournament against
// each of its reference players, in which only faults count. Throws InputError if that is nothing.
Config practice_part(Config config);

}  // namespace arbiter
