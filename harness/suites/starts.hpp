#pragma once

// The starts of a suite or a tournament in a game.

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/config_keys.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {

// `n`, `heaps` and `openings`.
ConfigKeys start_keys();
ConfigKey seat_key();
ConfigKey repeat_key(std::int64_t most);

std::vector<Seat> read_seats(const ConfigMap& suite);

// Positions' texts, in the config's order and each once. Refuses more than `most`. Where the map names no
// openings, a game that has them gets `usual_openings`, if it has that many.
std::vector<std::string> read_starts(const ConfigMap& map, const Game& game, std::uint64_t seed,
                                     std::int64_t most, int usual_openings = 0);

// Reads the starts of a suite whose seats and repeat are known.
void prepare_starts(Suite& suite, Preparation& preparation);
bool draws_starts(const Suite& suite);
// The game must be solved.
void warn_if_always_lost(const Suite& suite, Preparation& preparation);

struct Range {
    std::int64_t first = 0;
    std::int64_t last = 0;  // included

    bool operator==(const Range&) const = default;
};

// "7", "4..2000", "4-2000", "4 to 2000", or several with ", " between them. No number is negative.
// Throws InputError for anything else, and for a range that runs backward.
std::vector<Range> parse_ranges(std::string_view text);

}  // namespace arbiter
