#include "puzzles/schedule/schedule.hpp"
#include "puzzles/zebra/zebra.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {

void fuzz(std::string_view bytes) {
    const Finding houses = zebra::check(zebra::classic_clues(), bytes);
    require(houses.no_answer.empty() || houses.broken.empty());
    // No output may pass for a schedule where there is none, unless it says so.
    static const schedule::Instance hopeless = schedule::generate(1, 8, true);
    const Finding plan = schedule::check(hopeless, bytes, [] { return true; });
    require(!plan.no_answer.empty() || !plan.broken.empty());
}

}  // namespace arbiter
