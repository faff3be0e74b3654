#include <algorithm>
#include <set>

#include "harness/tournament/pairing.hpp"

namespace arbiter {
namespace {

using Tables = std::set<std::vector<int>>;

// Of places from 0. Empty where there would be more than `most`.
Tables every_table(int count, int seats, std::size_t most) {
    Tables tables;
    std::vector<bool> is_seated(count);
    std::fill_n(is_seated.begin(), seats, true);
    do {
        std::vector<int> table;
        for (int place = 0; place < count; ++place) {
            if (is_seated[place]) {
                table.push_back(place);
            }
        }
        tables.insert(table);
    } while (std::prev_permutation(is_seated.begin(), is_seated.end()) && tables.size() <= most);
    return tables.size() <= most ? tables : Tables();
}

// The places stand in a ring, and a pattern is turned to each in turn. Two places meet once for each time
// that their distance is in a pattern, so patterns are made of the rarest distances until none is left out.
Tables turned_patterns(int count, int seats) {
    std::vector<int> uses(count / 2 + 1);
    const auto uses_between = [&](int one, int another) -> int& {
        return uses[std::min(std::abs(one - another), count - std::abs(one - another))];
    };
    Tables tables;
    while (std::find(uses.begin() + 1, uses.end(), 0) != uses.end()) {
        std::vector pattern{0};
        while (std::ssize(pattern) < seats) {
            std::pair best(INT32_MAX, 0);
            for (int place = 1; place < count; ++place) {
                int cost = 0;
                for (const int taken : pattern) {
                    cost += place == taken ? count * count : uses_between(place, taken)++;
                }
                for (const int taken : pattern) {
                    uses_between(place, taken) -= place == taken ? 0 : 1;
                }
                best = std::min(best, {cost, place});
            }
            for (const int taken : pattern) {
                ++uses_between(best.second, taken);
            }
            pattern.push_back(best.second);
        }
        for (int turn = 0; turn < count; ++turn) {
            std::ranges::transform(pattern, pattern.begin(), [&](int place) { return (place + 1) % count; });
            std::ranges::sort(pattern);
            tables.insert(pattern);
        }
    }
    return tables;
}

}  // namespace

Round fill_tables(const std::vector<int>& entrants, int seats) {
    const auto count = static_cast<int>(entrants.size());
    if (count < seats) {
        return {};
    }
    // Every table is the fairest, while that is not far more than a round robin of pairs.
    Tables tables =
        every_table(count, seats, std::max<std::size_t>(200, entrants.size() * entrants.size() / 2));
    tables = tables.empty() ? turned_patterns(count, seats) : tables;
    Round round;
    for (std::vector<int> table : tables) {
        std::ranges::transform(table, table.begin(), [&](int place) { return entrants[place]; });
        std::ranges::sort(table);
        round.push_back({.sides = std::move(table)});
    }
    std::ranges::sort(round, {}, &Match::sides);
    return round;
}

}  // namespace arbiter
