// 1. Each seat's largest start is played alone, in a fresh process. If one runs out of CPU time, every game
//    of the suite gets a fresh process.
// 2. The other games are cut into chunks that depend on the suite alone. A chunk that the referee ends early
//    is continued by another job.
// 3. A scan follows the results in suite order. At a streak of time-outs it has up to ten later games played
//    alone, as probes. If all time out, the rest is skipped, even where a chunk that ran ahead has played it.
//    Otherwise play goes on, with no more probing before the last probe that did not time out.
//
// A probe counts as its game's result only where the rest is skipped. So no job's contents, and no verdict,
// depend on the order in which jobs finish.

#include <algorithm>
#include <map>
#include <set>

#include "common/lists.hpp"
#include "harness/plans/plan.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_probes = 10;
constexpr std::size_t chunks_in_a_suite = 32;
constexpr std::size_t smallest_chunk = 8;
constexpr std::size_t largest_chunk = 64;
// The last chunks are cut finer, so that no core waits long for another to finish.
constexpr std::size_t finer_chunks = 2;
constexpr std::size_t parts_of_a_finer_chunk = 4;

// A place is an index among the games that the program's interface can play. A job's id is twice the place
// of its first game, plus one if that game is played alone.
using Place = std::size_t;

constexpr std::int64_t chunk_id(Place place) {
    return static_cast<std::int64_t>(2 * place);
}

constexpr std::int64_t solo_id(Place place) {
    return chunk_id(place) + 1;
}

// Where each chunk begins, and then where the last one ends.
std::vector<Place> cuts_for(std::size_t games) {
    const std::size_t whole =
        std::clamp((games + chunks_in_a_suite - 1) / chunks_in_a_suite, smallest_chunk, largest_chunk);
    const std::size_t part = std::max(whole / parts_of_a_finer_chunk, smallest_chunk);
    std::vector<Place> cuts;
    for (Place place = 0; place < games;) {
        cuts.push_back(place);
        const bool is_near_the_end = games - place <= finer_chunks * whole;
        place += is_near_the_end ? part : whole;
    }
    cuts.push_back(games);
    return cuts;
}

class SuitePlan final : public TrialPlan {
public:
    explicit SuitePlan(TrialSetup setup) : setup_(std::move(setup)) {
        const Game* game = setup_.game.get();
        std::map<Seat, std::pair<std::int64_t, Place>> by_seat;
        for (std::int64_t first = 1; first <= game_count(setup_.suite); first += setup_.suite.repeat) {
            const GameOrder order = game_order(setup_.suite, first, setup_.seed);
            if (setup_.why_unsupported(order.start, order.seat)) {
                continue;
            }
            const std::pair here(game != nullptr ? game->size(game->parse_position(order.start)) : 0,
                                 numbers_.size());
            auto& best = by_seat.try_emplace(order.seat, here).first->second;
            best = std::max(best, here);
            for (int repeat = 0; repeat < setup_.suite.repeat; ++repeat) {
                numbers_.push_back(first + repeat);
            }
        }
        for (const auto& [seat, best] : by_seat) {
            largest_.insert(best.second);
        }
        rows_.resize(numbers_.size());
        cuts_ = cuts_for(numbers_.size());
    }

    std::optional<PlannedJob> next() override {
        if (done()) {
            return std::nullopt;
        }
        if (!largest_played()) {
            return next_solo({largest_.begin(), largest_.end()});
        }
        return probes_.empty() ? next_chunk() : next_solo(probes_);
    }

    void take(std::int64_t id, const JobResult& result) override {
        running_.erase(id);
        auto place = static_cast<Place>(id / 2);
        if (id == solo_id(place)) {
            solos_[place] = row_of(result.games.at(0), id);
            if (largest_.contains(place)) {
                keep(place, solos_[place]);
            }
        } else {
            for (const GameRecord& game : result.games) {
                place = std::ranges::lower_bound(numbers_, game.number) - numbers_.begin();
                keep(place, row_of(game, id));
            }
        }
        scan();
    }

    bool done() const override { return skipping_ || scanned_ == numbers_.size(); }
    std::int64_t settled() const override { return played_; }

    std::vector<GameRow> games() const override {
        std::vector<GameRow> games;
        Place place = 0;
        for (std::int64_t number = 1; number <= game_count(setup_.suite); ++number) {
            const bool supported = place < numbers_.size() && numbers_[place] == number;
            if (const GameRow* row = supported ? counted_row(place++) : nullptr) {
                games.push_back(*row);
                continue;
            }
            const GameOrder order = game_order(setup_.suite, number, setup_.seed);
            games.push_back({.number = number,
                             .start = order.start,
                             .seat = order.seat,
                             .verdict = supported ? Verdict::skipped : Verdict::unsupported});
        }
        return games;
    }

    GameRecord unplayed(const GameRow& row) const override {
        GameRecord record = blank_record(game_order(setup_.suite, row.number, setup_.seed));
        record.player.verdict = row.verdict;
        record.player.reason =
            row.verdict == Verdict::skipped
                ? Reason{Code::skipped,
                         {{"timeouts", setup_.suite.max_timeouts}, {"probes", std::ssize(probes_)}}}
                : Reason{Code::unsupported,
                         {{"reason", setup_.why_unsupported(row.start, row.seat).value()}}};
        return record;
    }

private:
    void keep(Place place, const GameRow& row) {
        rows_.at(place) = row;
        ++played_;
        seen_timeout_ = seen_timeout_ || is_timeout(row.verdict);
    }

    bool largest_played() const {
        return std::ranges::all_of(largest_, [&](Place place) { return solos_.contains(place); });
    }

    const GameRow* counted_row(Place place) const {
        if (place < scanned_) {
            return &*rows_[place];
        }
        const bool tried = largest_.contains(place) || std::ranges::count(probes_, place) > 0;
        return tried ? &solos_.at(place) : nullptr;
    }

    void scan() {
        while (largest_played() && !done()) {
            if (!probes_.empty()) {
                if (!resolve_streak()) {
                    return;
                }
            } else if (rows_[scanned_]) {
                streak_ = is_timeout(rows_[scanned_++]->verdict) ? streak_ + 1 : 0;
                if (streak_ >= setup_.suite.max_timeouts && scanned_ >= no_skip_before_) {
                    choose_probes();
                }
            } else {
                return;
            }
        }
    }

    void choose_probes() {
        const std::size_t later = numbers_.size() - scanned_;
        const std::size_t count = std::min(later, most_probes);
        for (std::size_t step = count; step > 0; --step) {
            probes_.push_back(scanned_ + step * later / count - 1);
        }
    }

    // False while the answer hangs on a probe that has not come back.
    bool resolve_streak() {
        for (const Place place : probes_) {
            const auto probe = solos_.find(place);
            if (probe == solos_.end()) {
                return false;
            }
            if (!is_timeout(probe->second.verdict)) {
                no_skip_before_ = place + 1;
                streak_ = 0;
                probes_.clear();
                return true;
            }
        }
        skipping_ = true;
        return true;
    }

    std::optional<PlannedJob> next_solo(const std::vector<Place>& places) {
        for (const Place place : places) {
            if (!solos_.contains(place) && !running_.contains(solo_id(place))) {
                return issue(solo_id(place), {place}, true);
            }
        }
        return std::nullopt;
    }

    // Once a game has timed out, playing ahead of the scan risks paying for time-outs that end up skipped.
    Place horizon() const {
        const Place last = numbers_.size() - 1;
        const bool may_skip = !largest_.contains(last) || is_timeout(solos_.at(last).verdict);
        return seen_timeout_ && may_skip ? std::max(scanned_ + 1, no_skip_before_) : numbers_.size();
    }

    std::optional<PlannedJob> next_chunk() {
        const Place end = horizon();
        for (auto cut = std::ranges::upper_bound(cuts_, scanned_) - 1; *cut < end; ++cut) {
            std::vector<Place> places;
            for (Place place = cut[0]; place < cut[1]; ++place) {
                if (!rows_[place]) {
                    places.push_back(place);
                }
            }
            if (!places.empty() && !running_.contains(chunk_id(places.front()))) {
                const bool slow = std::ranges::any_of(
                    largest_, [&](Place place) { return solos_.at(place).verdict == Verdict::time_limit; });
                return issue(chunk_id(places.front()), places, slow);
            }
        }
        return std::nullopt;
    }

    PlannedJob issue(std::int64_t id, const std::vector<Place>& places, bool fresh) {
        Job job = setup_.make_job(mapped(
            places, [&](Place place) { return game_order(setup_.suite, numbers_[place], setup_.seed); }));
        if (auto* play = std::get_if<PlayJob>(&job)) {
            play->fresh_process = play->fresh_process || fresh;
        }
        running_.insert(id);
        return {id, std::move(job)};
    }

    TrialSetup setup_;

    std::vector<std::int64_t> numbers_;  // of the game at each place
    std::set<Place> largest_;            // each seat's largest start
    std::vector<Place> cuts_;

    std::set<std::int64_t> running_;
    std::vector<std::optional<GameRow>> rows_;  // from chunks and the largest starts
    std::map<Place, GameRow> solos_;            // from the largest starts and probes
    std::int64_t played_ = 0;
    bool seen_timeout_ = false;

    Place scanned_ = 0;  // every place before this one has its final verdict
    int streak_ = 0;
    std::vector<Place> probes_;  // for the open streak, the last game first
    Place no_skip_before_ = 0;   // the place after the last probe that answered
    bool skipping_ = false;
};

}  // namespace

std::unique_ptr<TrialPlan> make_suite_plan(TrialSetup setup) {
    return std::make_unique<SuitePlan>(std::move(setup));
}

}  // namespace arbiter
