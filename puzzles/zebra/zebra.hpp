#pragma once

// The zebra puzzle. Five houses stand in a row, numbered from the left. Each has its own colour,
// nationality, drink, cigarette and pet, and clues tie these 25 items to each other and to houses.

#include <array>

#include "puzzles/puzzle.hpp"

namespace arbiter::zebra {

inline constexpr int houses = 5;
inline constexpr int items = 25;

inline constexpr std::array<std::string_view, 5> group_names{"colour", "nationality", "drink", "cigarette",
                                                             "pet"};
// An item is an index into this list, which goes group by group.
// clang-format off
inline constexpr std::array<std::string_view, items> item_names{
    "blue",         "green",    "ivory",        "red",      "yellow",
    "englishman",   "japanese", "norwegian",    "spaniard", "ukrainian",
    "coffee",       "milk",     "orange-juice", "tea",      "water",
    "chesterfield", "kools",    "lucky-strike", "old-gold", "parliament",
    "dog",          "fox",      "horse",        "snails",   "zebra"};
// clang-format on

constexpr int group_of(int item) {
    return item / houses;
}

enum class Relation { same, right_of, next_to, at };

struct Clue {
    Relation relation = Relation::same;
    int item = 0;
    int other = 0;  // an item, or for `at` a house

    bool operator==(const Clue&) const = default;
};

using Clues = std::vector<Clue>;
using Assignment = std::array<int, items>;  // each item's house

// The 14 clues, in their usual order.
Clues classic_clues();

bool holds(const Clue& clue, const Assignment& assignment);

// The puzzle as a program reads it, and the way back. Throws InputError, naming the line.
std::string format_clues(const Clues& clues);
Clues parse_clues(std::string_view text);

std::string format_assignment(const Assignment& assignment);
std::vector<std::string> broken_constraints(const Clues& clues, const Assignment& assignment);

// Judges the last complete assignment in the output.
Finding check(const Clues& clues, std::string_view output);

// Up to `most` solutions, by backtracking with constraint propagation. Fewer means that there are no more.
std::vector<Assignment> solve(const Clues& clues, std::size_t most);
// Random clues about the same items, with exactly one solution and no redundant clue.
Clues variant(std::uint64_t seed);

}  // namespace arbiter::zebra
