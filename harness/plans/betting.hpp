#pragma once

// A 95% interval for a mean, which holds however early or late play stops. See docs/reference/win-rates.md.

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "common/fields.hpp"

namespace arbiter {

struct Bounds {
    double low = 0;
    double high = 1;

    FIELDS(low, high)
};

// The values of a suite's games, in their order.
class Sample {
public:
    // The suite has `seats` games for each start, and `cycle` before its starts come round again.
    Sample(std::int64_t seats, std::int64_t cycle) : seats_(seats), cycle_(cycle) {}

    // Games with equal `lines` are one piece of evidence. A game without one always counts.
    void add(double value, std::optional<std::size_t> line);

    std::int64_t games() const { return games_; }
    std::int64_t repeats() const { return repeats_; }
    // These two need a game.
    double mean() const { return sum_ / static_cast<double>(games_); }
    Bounds seen() const { return {counts_.begin()->first, counts_.rbegin()->first}; }

    // Whether play may stop here. With many different values each look costs more, so looks are fewer.
    bool is_time_to_look(std::int64_t least) const;
    // Every game since the first cycle has repeated one, so more would too.
    bool only_repeats() const;

    // All these are for values that lie within `range`.
    bool is_above(double mean, Bounds range) const { return rules_out(mean, true, range); }
    bool is_below(double mean, Bounds range) const { return rules_out(mean, false, range); }
    Bounds interval(Bounds range) const;

private:
    bool rules_out(double mean, bool from_above, Bounds range) const;

    std::int64_t seats_;
    std::int64_t cycle_;
    std::map<double, std::int64_t> counts_;
    std::set<std::size_t> lines_;
    std::int64_t games_ = 0;
    std::int64_t repeats_ = 0;
    double sum_ = 0;
};

}  // namespace arbiter
