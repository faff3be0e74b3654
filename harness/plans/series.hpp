#pragma once

#include <array>
#include <map>

#include "referee/play/hang_rule.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

// Decides which games of a suite or a match are played next, and which results count. See docs/processes.md.
// A game's *place* is its index in the series. Side 0 is a record's player, and side 1 its opponent.
//
// A scan follows the results in order, and applies the rule for hung programs and the budget. Where it cuts
// the series off, even games that were played ahead of it are skipped, so the order in which jobs finish
// changes nothing.
class Series {
public:
    struct Terms {
        std::size_t games = 0;
        std::size_t chunk = 0;  // the most games in a job
        int max_timeouts = 5;
        Duration budget{};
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
    // Sets how a part's job shares processes, and when it ends.
    void adjust(const Part& part, PlayJob& job) const;
    void take(std::int64_t id, const std::vector<GameRecord>& games,
              const std::function<std::size_t(const GameRecord&)>& place_of);

    bool done() const { return cutoff_ || scanned_ == terms_.games; }
    // Every game before this place counts, unless sharing ends later.
    std::size_t scanned() const { return scanned_; }
    // Whether the place's latest result counts.
    bool counts(std::size_t place) const;
    const std::optional<Cutoff>& cutoff() const { return cutoff_; }
    bool has_sharing_ended() const { return has_sharing_ended_; }
    // From 0 to 1, by its games or by its budget, whichever is nearer to the end.
    double progress() const;

private:
    struct Result {
        std::array<bool, 2> timed_out;
        std::array<Duration, 2> wasted;
        bool shared;
    };

    void start_scan();
    void scan();
    bool is_free(std::size_t place) const;
    Part issue(std::vector<std::size_t> places, int timeouts);

    Terms terms_;
    std::map<std::size_t, Result> results_;
    std::map<std::int64_t, std::vector<std::size_t>> running_;
    std::int64_t next_id_ = 0;
    bool has_sharing_ended_ = false;
    bool has_timed_out_ = false;

    std::size_t scanned_ = 0;
    std::vector<HangRule> hang_rules_;  // by side
    std::array<Duration, 2> wasted_{};
    std::optional<Cutoff> cutoff_;
};

}  // namespace arbiter
