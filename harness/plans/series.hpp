#pragma once

#include <map>

#include "referee/play/hang_rule.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

// Decides which games of a suite or a match are played next, and which results count. See
// docs/reference/processes.md. A game's *place* is its index in the series. A *side* is a job's entrant: 0 is
// its player.
//
// A scan follows the results in order, and applies the rule for hung programs and the budget. Where it cuts
// the series off, even games that were played ahead of it are skipped, so the order in which jobs finish
// changes nothing.
class Series {
public:
    static constexpr std::size_t games_in_a_block = 32;

    struct Terms {
        std::size_t games = 0;
        std::size_t chunk = 0;  // the most games in a job
        int max_timeouts = 5;
        Duration budget{};
        bool in_blocks = false;        // one process plays each block, so a job is the rest of one
        bool begins_with_one = false;  // one game is enough to tell a slow program from a quick one
        std::size_t sides = 2;
    };

    struct Part {
        std::int64_t id = 0;
        std::vector<std::size_t> places;
        int timeouts = 0;  // in a row, at which its job ends
    };

    struct Cutoff {
        int side = 0;
        Reason reason;
    };

    explicit Series(const Terms& terms);

    std::optional<Part> next();
    // How far an earlier try at this game came.
    Breakdown earlier(std::size_t place) const {
        return broken_.contains(place) ? broken_.at(place) : Breakdown();
    }
    void take(std::int64_t id, const JobResult& result,
              const std::function<std::size_t(std::int64_t number)>& place_of);

    bool done() const { return cutoff_ || scanned_ == terms_.games; }
    // Every game before this place counts.
    std::size_t scanned() const { return scanned_; }
    // Whether the place's result counts.
    bool counts(std::size_t place) const;
    const std::optional<Cutoff>& cutoff() const { return cutoff_; }
    // From 0 to 1, by its games, its budget or its time-outs, whichever is nearest to the end.
    double progress() const;

private:
    struct Result {
        std::vector<bool> timed_out;  // both by side
        std::vector<Duration> wasted;
    };

    void scan();
    bool is_free(std::size_t place) const;
    std::size_t block() const { return terms_.in_blocks ? games_in_a_block : 1; }
    Part issue(std::size_t first, std::size_t most, int timeouts);

    Terms terms_;
    std::map<std::size_t, Result> results_;
    std::map<std::size_t, Breakdown> broken_;
    std::map<std::int64_t, std::vector<std::size_t>> running_;
    std::int64_t next_id_ = 0;
    bool has_timed_out_ = false;

    std::size_t scanned_ = 0;
    std::vector<HangRule> hang_rules_;  // by side
    std::vector<Duration> wasted_;
    std::optional<Cutoff> cutoff_;
};

}  // namespace arbiter
