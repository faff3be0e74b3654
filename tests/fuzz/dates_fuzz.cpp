#include "harness/intake/calendar.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {

void fuzz(std::string_view bytes) {
    if (const auto timestamp = parse_long_timestamp(bytes)) {
        const Timestamp there = in_zone(*timestamp, "America/Los_Angeles");
        require(!timestamp->offset || (there - *timestamp).count() == 0);
        require(parse_timestamp(format_timestamp(*timestamp)).value().clock == timestamp->clock);
    }
}

}  // namespace arbiter
