#include <algorithm>

#include "puzzles/puzzle.hpp"

// One line for each puzzle: the function in its file that returns it.
#define EACH_PUZZLE(PUZZLE) \
    PUZZLE(zebra_puzzle)    \
    PUZZLE(schedule_puzzle)

namespace arbiter {

#define DECLARE(get) const Puzzle* get();
EACH_PUZZLE(DECLARE)

const std::vector<const Puzzle*>& all_puzzles() {
#define CALL(get) get(),
    static const std::vector<const Puzzle*> puzzles{EACH_PUZZLE(CALL)};
    return puzzles;
}

const Puzzle* find_puzzle(std::string_view name) {
    const auto found = std::ranges::find(all_puzzles(), name, &Puzzle::name);
    return found != all_puzzles().end() ? *found : nullptr;
}

}  // namespace arbiter
