#include "harness/plans/series.hpp"

#include <algorithm>

#include "common/lists.hpp"

namespace arbiter {

Series::Series(const Terms& terms)
    : terms_(terms),
      hang_rules_(terms.sides, HangRule(terms.games, terms.max_timeouts, block())),
      wasted_(terms.sides) {}

bool Series::is_free(std::size_t place) const {
    return !results_.contains(place) && std::ranges::none_of(running_, [&](const auto& job) {
        return std::ranges::binary_search(job.second, place);
    });
}

Series::Part Series::issue(std::size_t first, std::size_t most, int timeouts) {
    const std::size_t end =
        std::min(terms_.games, terms_.in_blocks ? (first / block() + 1) * block() : SIZE_MAX);
    std::vector<std::size_t> places;
    for (std::size_t place = first; place < end && (terms_.in_blocks || places.size() < most); ++place) {
        if (is_free(place)) {
            places.push_back(place);
        }
    }
    running_[next_id_] = places;
    return {next_id_++, std::move(places), timeouts};
}

std::optional<Series::Part> Series::next() {
    if (done()) {
        return std::nullopt;
    }
    for (const HangRule& rule : hang_rules_) {
        if (!rule.probes().empty()) {
            const auto probe =
                std::ranges::find_if(rule.probes(), [this](auto place) { return is_free(place); });
            return probe != rule.probes().end() ? std::optional(issue(*probe, 1, 1)) : std::nullopt;
        }
    }
    // Playing ahead of the scan risks paying for time-outs in games that end up skipped.
    const std::size_t horizon =
        has_timed_out_ || results_.empty()
            ? std::max(scanned_ + 1, std::ranges::max(mapped(hang_rules_, &HangRule::safe_until)))
            : terms_.games;
    for (std::size_t first = scanned_; first < std::min(horizon, terms_.games); ++first) {
        if (is_free(first)) {
            // The last chunks are cut finer, so that no core waits long for another to finish.
            const bool is_last = terms_.games > 8 * terms_.chunk && terms_.games - first <= 2 * terms_.chunk;
            const std::size_t chunk = results_.empty() && terms_.begins_with_one ? 1
                                      : is_last
                                          ? std::max(terms_.chunk / 4, std::min<std::size_t>(terms_.chunk, 8))
                                          : terms_.chunk;
            return issue(first, chunk, std::ranges::min(mapped(hang_rules_, &HangRule::timeouts_left)));
        }
    }
    return std::nullopt;
}

void Series::take(std::int64_t id, const JobResult& result,
                  const std::function<std::size_t(std::int64_t)>& place_of) {
    running_.erase(id);
    next_id_ = std::max(next_id_, id + 1);
    for (const GameRecord& game : result.games) {
        Result& taken = results_[place_of(game.number)] = {std::vector<bool>(terms_.sides),
                                                           std::vector<Duration>(terms_.sides)};
        for (std::size_t side = 0; side < terms_.sides; ++side) {
            if (const std::optional<Seat> seat = game.seat_of(static_cast<int>(side))) {
                taken.timed_out[side] = may_be_hung(game, *seat);
                taken.wasted[side] = wasted_time(game, *seat);
                has_timed_out_ = has_timed_out_ || taken.timed_out[side];
            }
        }
    }
    if (result.breakdown) {
        broken_[place_of(result.breakdown->number)] = *result.breakdown;
    }
    scan();
}

void Series::scan() {
    while (!done()) {
        for (int side = 0; side < std::ssize(hang_rules_); ++side) {
            HangRule& rule = hang_rules_[side];
            rule.resolve([&](std::size_t place) {
                const auto probe = results_.find(place);
                return probe != results_.end() ? std::optional<bool>(probe->second.timed_out[side])
                                               : std::nullopt;
            });
            if (rule.is_hung()) {
                cutoff_ = {side, rule.reason()};
            } else if (rule.probes().empty() && wasted_[side] > terms_.budget) {
                cutoff_ = {side, {Code::over_budget, {{"limit", terms_.budget.count()}}}};
            }
            if (cutoff_ || !rule.probes().empty()) {
                return;
            }
        }
        const auto result = results_.find(scanned_);
        if (result == results_.end()) {
            return;
        }
        ++scanned_;
        for (int side = 0; side < std::ssize(hang_rules_); ++side) {
            hang_rules_[side].take(result->second.timed_out[side]);
            wasted_[side] += result->second.wasted[side];
        }
    }
}

bool Series::counts(std::size_t place) const {
    return place < scanned_ ||
           (cutoff_ && std::ranges::count(hang_rules_[cutoff_->side].probes(), place) > 0);
}

double Series::progress() const {
    return done() ? 1
                  : std::max({static_cast<double>(results_.size()) / static_cast<double>(terms_.games),
                              std::chrono::duration<double>(std::ranges::max(wasted_)) / terms_.budget,
                              std::ranges::max(mapped(hang_rules_, &HangRule::progress))});
}

}  // namespace arbiter
