#include "harness/plans/series.hpp"

#include <algorithm>

#include "referee/play/sharing.hpp"

namespace arbiter {

Series::Series(const Terms& terms) : terms_(terms) {
    start_scan();
}

void Series::start_scan() {
    scanned_ = 0;
    hang_rules_.assign(2, HangRule(terms_.games, terms_.max_timeouts));
    wasted_ = {};
}

bool Series::is_free(std::size_t place) const {
    return !results_.contains(place) && std::ranges::none_of(running_, [&](const auto& job) {
        return std::ranges::binary_search(job.second, place);
    });
}

Series::Part Series::issue(std::vector<std::size_t> places, int timeouts) {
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
            return probe != rule.probes().end() ? std::optional(issue({*probe}, 1)) : std::nullopt;
        }
    }
    // Playing ahead of the scan risks paying for time-outs in games that end up skipped.
    const std::size_t horizon =
        has_timed_out_ || results_.empty()
            ? std::max({scanned_ + 1, hang_rules_[0].safe_until(), hang_rules_[1].safe_until()})
            : terms_.games;
    std::vector<std::size_t> places;
    // The last chunks are cut finer, so that no core waits long for another to finish.
    for (std::size_t place = scanned_, chunk = terms_.chunk; place < terms_.games && places.size() < chunk;
         ++place) {
        if (places.empty() && place >= horizon) {
            break;
        }
        if (is_free(place)) {
            if (places.empty() && terms_.games > 8 * chunk && terms_.games - place <= 2 * chunk) {
                chunk = std::max(chunk / 4, std::min<std::size_t>(chunk, 8));
            }
            places.push_back(place);
        }
    }
    if (places.empty()) {
        return std::nullopt;
    }
    return issue(std::move(places), std::min(hang_rules_[0].timeouts_left(), hang_rules_[1].timeouts_left()));
}

void Series::adjust(const Part& part, PlayJob& job) const {
    job.fresh_process = job.fresh_process || has_sharing_ended_;
    job.check_rate = check_rate_for(terms_.games);
    job.early_end.timeouts = part.timeouts;
}

void Series::take(std::int64_t id, const std::vector<GameRecord>& games,
                  const std::function<std::size_t(const GameRecord&)>& place_of) {
    running_.erase(id);
    next_id_ = std::max(next_id_, id + 1);
    if (!has_sharing_ended_ && std::ranges::any_of(games, ends_sharing)) {
        has_sharing_ended_ = true;
        std::erase_if(results_, [](const auto& result) { return result.second.shared; });
        start_scan();
    }
    for (const GameRecord& game : games) {
        const Result result{
            {is_timeout(game.player.verdict), game.opponent && is_timeout(game.opponent->verdict)},
            {wasted_time(game, game.seat), wasted_time(game, other(game.seat))},
            game.shared};
        if (!(result.shared && has_sharing_ended_)) {
            results_[place_of(game)] = result;
            has_timed_out_ = has_timed_out_ || result.timed_out[0] || result.timed_out[1];
        }
    }
    scan();
}

void Series::scan() {
    while (!done()) {
        for (const int side : {0, 1}) {
            HangRule& rule = hang_rules_[side];
            rule.resolve([&](std::size_t place) {
                const auto probe = results_.find(place);
                return probe != results_.end() ? std::optional(probe->second.timed_out[side]) : std::nullopt;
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
        for (const int side : {0, 1}) {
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
                  : std::max(static_cast<double>(results_.size()) / static_cast<double>(terms_.games),
                             std::chrono::duration<double>(std::ranges::max(wasted_)) / terms_.budget);
}

}  // namespace arbiter
