#pragma once

// The starts of a suite or a tournament in a game.

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/config_keys.hpp"
#include "harness/suites/positions.hpp"

namespace arbiter {

// `n`, `heaps`, `openings` and `positions`.
ConfigKeys start_keys();
ConfigKey seat_key();
ConfigKey game_count_key();
ConfigKey repeat_key(std::int64_t most);

// Those that are named, of so many.
std::vector<Seat> read_seats(const ConfigMap& suite, int count = 2);

struct Starts {
    std::vector<std::string> texts;  // in the config's order, and each once
    LeadIns lead_ins;
};

struct StartTerms {
    std::uint64_t seed = 0;
    std::int64_t most = most_games_in_a_suite;
    int usual_openings = 0;  // where the map names no starts, and the game has that many
    Sieve sieve;             // for positions that are drawn
};

Starts read_starts(const ConfigMap& map, Preparation& preparation, const StartTerms& terms);
// Its starts or, where they are drawn, the game's own, from which they are.
std::vector<std::string> read_origins(const ConfigMap& map, Preparation& preparation);
bool names_starts(const ConfigMap& map);
bool draws_starts(const ConfigMap& map);

// Reads the starts of a suite whose seats and repeat are known.
void prepare_starts(Suite& suite, Preparation& preparation, const Sieve& sieve = {}, int usual_openings = 0);
// Whether the task's interface could follow advice to give this prepared suite other starts.
bool can_take_other_starts(const Suite& suite, const Preparation& preparation);
// The starts must be within the solver's reach.
void refuse_if_always_lost(const Suite& suite, const Game& game);

struct Range {
    std::int64_t first = 0;
    std::int64_t last = 0;  // included

    bool operator==(const Range&) const = default;
};

// "7", "4..2000", "4-2000", "4 to 2000", or several with ", " between them. No number is negative.
// Throws InputError for anything else, and for a range that runs backward.
std::vector<Range> parse_ranges(std::string_view text);
// The least and the most of `games`.
Range read_games(const ConfigMap& suite);

}  // namespace arbiter
