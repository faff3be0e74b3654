#pragma once

// Finds a zebra assignment in whatever a program printed.

#include <optional>

#include "puzzles/zebra/zebra.hpp"

namespace arbiter::zebra {

// An item's name or a number, and where in the text it stands.
struct Mention {
    static constexpr int no_item = -1;

    int item = no_item;
    int number = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t line = 0;
};

// In any letter case, with or without hyphens, plurals and one typo.
std::vector<Mention> find_mentions(std::string_view text);

// The last part of the text that names every item once, laid out so that each has a house.
std::optional<Assignment> last_assignment(std::string_view text, const std::vector<Mention>& mentions);

}  // namespace arbiter::zebra
