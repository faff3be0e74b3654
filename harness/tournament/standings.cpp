#include "harness/tournament/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/assignment/tournament.hpp"

namespace arbiter {

void Standing::add_game(int own_half_points, std::string_view fault) {
    half_points += own_half_points;
    ++(own_half_points == 2 ? wins : own_half_points == 1 ? draws : losses);
    if (!fault.empty()) {
        ++forfeits;
        ++faults[std::string(fault)];
    }
}

std::int64_t Standing::rating_key() const {
    return rating ? std::llround(rating->elo * 100) : std::numeric_limits<std::int64_t>::min();
}

std::int64_t Standing::score_key() const {
    return std::llround(score.value() * 1e6);
}

void Standings::rate(const std::vector<GameSet>& sets, double prior, int seats) {
    const Ratings ratings = fit_ratings(static_cast<int>(rows.size()), sets, prior);
    groups = ratings.groups;
    for (Standing& row : rows) {
        row.rating = ratings.players[row.entrant];
        // One good game beats all the others at the table at once, so its pairs are worth less as evidence.
        if (row.rating && seats > 2) {
            row.rating->margin *= std::sqrt(seats / 2.0);
        }
    }
    if (ratings.needed_prior) {
        notes.push_back(
            fmt::format("Some players took every point from the rest, so no finite ratings fit without a "
                        "prior. A prior of {} was used for their group.",
                        default_prior));
    }
    if (groups > 1) {
        notes.push_back(
            fmt::format("There are {} groups that never met. Each group's ratings average 0, and cannot be "
                        "compared with another's.",
                        groups));
    }
}

void Standings::rank(bool by_group) {
    const auto group_of = [&](const Standing& row) {
        return !by_group ? 0 : row.rating ? row.rating->group : groups + 1;
    };
    std::ranges::sort(rows, [&](const Standing& one, const Standing& another) {
        return std::forward_as_tuple(group_of(one), another.sort_key, one.pseudonym, one.id) <
               std::forward_as_tuple(group_of(another), one.sort_key, another.pseudonym, another.id);
    });
    int place = 0;
    const Standing* above = nullptr;
    for (Standing& row : rows) {
        place = above != nullptr && group_of(*above) == group_of(row) ? place + 1 : 1;
        row.rank = place > 1 && above->sort_key == row.sort_key ? above->rank : place;
        above = &row;
    }
}

std::string describe_faults(const Standing& row) {
    const auto describe = [](const auto& fault) { return with_commas(fault.second) + " " + fault.first; };
    return join(mapped(row.faults, describe), ", ");
}

}  // namespace arbiter
