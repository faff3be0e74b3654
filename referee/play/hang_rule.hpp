#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "referee/protocol/reason.hpp"

namespace arbiter {

// When a program counts as hung, in a suite, a proof or a match. After `max_timeouts` time-outs in a row, up
// to ten later games are played as probes. If all time out, the rest is skipped. Otherwise play goes on, with
// no more probing before the last probe that was in time.
class HangRule {
public:
    // Where games are played in blocks, only a block's first game can be a probe.
    HangRule(std::size_t games, int max_timeouts, std::size_t block = 1)
        : games_(games), max_timeouts_(max_timeouts), block_(block) {}

    // Takes the next game's result. They are numbered from 0, and must come in order.
    void take(bool timed_out);
    // The last game first. While there are any, `resolve` must come before the next `take`.
    const std::vector<std::size_t>& probes() const { return probes_; }
    // `timed_out` gives nothing for a probe that has not come back, and the question then stays open.
    void resolve(const std::function<std::optional<bool>(std::size_t)>& timed_out);

    bool is_hung() const { return is_hung_; }
    // From 0 to 1: the most that it has had in a row of the time-outs that would make it hung.
    double progress() const { return progress_; }
    // For the games that are skipped.
    Reason reason() const;
    int timeouts_left() const;
    // No game before this one can be skipped.
    std::size_t safe_until() const { return safe_until_; }

private:
    static constexpr std::size_t most_probes = 10;

    void note_timeouts(int count);

    std::size_t games_;
    int max_timeouts_;
    std::size_t block_;
    std::size_t taken_ = 0;
    int streak_ = 0;
    std::vector<std::size_t> probes_;
    std::size_t safe_until_ = 0;
    bool is_hung_ = false;
    double progress_ = 0;
};

}  // namespace arbiter
