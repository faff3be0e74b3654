#include "common/units.hpp"
#include "harness/suites/starts.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {

void fuzz(std::string_view bytes) {
    unless_refused([&] {
        require(parse_duration(bytes).count() >= 0 && !format_duration(parse_duration(bytes)).empty());
    });
    unless_refused([&] { require(parse_bytes(bytes) >= 0 && !format_bytes(parse_bytes(bytes)).empty()); });
    for (const Range range : parse_ranges(bytes)) {
        require(0 <= range.first && range.first <= range.last);
    }
}

}  // namespace arbiter
