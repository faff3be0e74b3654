#pragma once

#include "harness/config/config.hpp"

namespace arbiter {

// Completes a parsed config: builds the instructor's programs, reads the files that it names, and works out
// the starts, which may search a game. `seed` draws the openings. Throws InputError: "file:line: what is
// wrong".
Config prepare_config(Config config, std::uint64_t seed);

}  // namespace arbiter
