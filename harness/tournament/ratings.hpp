#pragma once

// One joint Bradley-Terry fit, on the Elo scale. docs/reference/ratings.md gives the method.

#include <optional>
#include <vector>

#include "common/fields.hpp"

namespace arbiter {

// Games between two players that may be correlated, such as one start from both seats. Different sets are
// taken to be independent.
struct GameSet {
    int one = 0;
    int another = 0;
    int games = 0;
    int half_points = 0;  // of `one`
};

struct Rating {
    double elo = 0;
    double margin = 0;  // of the 95% interval, to each side
    int group = 0;      // from 1; only ratings of one group can be compared, and they average 0

    FIELDS(elo, margin, group)
};

struct Ratings {
    std::vector<std::optional<Rating>> players;  // nothing for one with no game
    int groups = 0;
    bool needed_prior = false;  // none was asked for, but some group has no finite ratings without one
};

// `prior` is how many draws against an average opponent each player is credited with. Throws InputError
// for a group that is too large to fit.
Ratings fit_ratings(int players, const std::vector<GameSet>& sets, double prior);

}  // namespace arbiter
