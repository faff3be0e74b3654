#pragma once

// The key `positions`: starts from the middle or the end of a game.

#include <functional>

#include "common/config_keys.hpp"
#include "common/error.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {

// A position on which an answer cannot be judged.
class TooLarge : public InputError {
public:
    using InputError::InputError;
};

// Which drawn positions a suite can use.
struct Sieve {
    // May throw TooLarge.
    std::function<bool(const Position& position)> keeps;
    std::string kept;  // ends "positions ..."
};

// Whether some legal move gives up the position's value. Throws TooLarge if that is beyond the solver.
bool can_go_wrong(const Game& game, const Position& position);
Sieve testing_positions(const Game& game);

ConfigKey positions_key();
std::vector<Opening> read_positions(const ConfigMap& positions, Preparation& preparation, std::uint64_t seed,
                                    const Sieve& sieve);

}  // namespace arbiter
