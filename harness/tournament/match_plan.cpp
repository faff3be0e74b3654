#include "harness/tournament/match_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/random.hpp"
#include "harness/plans/signs.hpp"
#include "harness/store/keys.hpp"

namespace arbiter {
namespace {

constexpr std::size_t chunk_size = 128;
constexpr std::size_t sprt_chunk_size = 32;  // what is played past the decision is wasted

// An engine's seed is the deal, which each seating of a set plays alike, unless a process could remember it.
std::uint64_t seed_in_match(const Lineup& lineup, const Match& match, std::int64_t index) {
    std::string label;
    for (const int side : has_same_deals(lineup) ? std::vector<int>() : match.sides) {
        label += lineup.entrants[side].id + "/";
    }
    const bool shares_deal = lineup.game.engine && lineup.fresh_process;
    return derive_seed(lineup.seed, fmt::format("{}{}/{}", label, match.meeting,
                                                shares_deal ? index / games_in_a_set(lineup) : index));
}

}  // namespace

std::string match_key(const Lineup& lineup, const Match& match) {
    return match_key(lineup, match.sides, match.meeting);
}

GameOrder order_in_match(const Lineup& lineup, const Match& match, std::int64_t index) {
    const std::string& start = lineup.rules.starts[start_number(lineup, index)];
    const std::vector<int> seating = seating_in_match(lineup, index);
    return {.number = index + 1,
            .start = start,
            .seat = static_cast<Seat>(std::ranges::find(seating, 0) - seating.begin()),
            .seed = seed_in_match(lineup, match, index),
            .lead_in = lead_in_of(lineup.rules.lead_ins, start),
            .seating = lineup.game.engine ? seating : std::vector<int>()};
}

PlayJob match_job(const Lineup& lineup) {
    return {.game = lineup.game,
            .limits = lineup.rules.limits,
            .fresh_process = lineup.fresh_process,
            .contest = true};
}

MatchPlan::MatchPlan(const Lineup& lineup, const Match& match, const std::vector<WarmUp>& warm_ups)
    : lineup_(lineup),
      match_{.sides = match.sides, .meeting = match.meeting},
      games_(games_in_a_match(lineup)),
      open_(bar_games(warm_ups)),
      series_({.games = open_.size(),
               .chunk = lineup.rules.sprt ? sprt_chunk_size : std::min<std::size_t>(chunk_size, main_games()),
               .max_timeouts = lineup.rules.max_timeouts,
               .budget = budget_of(lineup.rules),
               .in_blocks = !lineup.fresh_process,
               .sides = match.sides.size()}),
      notes_(match.sides.size()) {
    if (lineup_.rules.sprt) {
        sprt_.emplace(*lineup_.rules.sprt);
    }
    settle_sets();
}

// Returns the games that are left to play.
std::vector<std::int64_t> MatchPlan::bar_games(const std::vector<WarmUp>& warm_ups) {
    const bool has_bars = !warm_ups.empty() && std::ranges::any_of(match_.sides, [&](int side) {
        return !warm_ups[side].barred.empty();
    });
    std::vector<std::int64_t> open;
    for (std::int64_t index = 0; index < std::ssize(games_); ++index) {
        std::vector<bool> is_barred(has_bars ? match_.size() : 0);
        for (int seat = 0;
             const int side : has_bars ? seating_in_match(lineup_, index) : std::vector<int>()) {
            is_barred[side] = warm_ups[match_.sides[side]].bars(start_number(lineup_, index),
                                                                static_cast<Seat>(seat++), match_.size());
        }
        if (std::ranges::count(is_barred, true) > 0) {
            games_[index] = forfeit(is_barred);
        } else {
            open.push_back(index);
        }
    }
    return open;
}

std::optional<MatchPlan::Batch> MatchPlan::next() {
    const std::optional<Series::Part> part = done() ? std::nullopt : series_.next();
    if (!part) {
        return std::nullopt;
    }
    Batch batch{part->id, match_job(lineup_)};
    batch.job.early_end.timeouts = part->timeouts;
    for (const std::size_t place : part->places) {
        batch.job.games.push_back(order_in_match(lineup_, match_, open_[place]));
        batch.job.games.back().earlier = series_.earlier(place);
    }
    return batch;
}

void MatchPlan::take(std::int64_t id, const JobResult& result) {
    const auto place_of = [this](std::int64_t number) -> std::size_t {
        return std::ranges::lower_bound(open_, number - 1) - open_.begin();
    };
    for (const GameRecord& game : result.games) {
        played_[place_of(game.number)] = match_game(game, id);
        for (const SeatRecord& seat : game.seats) {
            if (seat.conduct) {
                const bool could_do_better =
                    seat.result != Value::win || lineup_.rules.rank_by == RankBy::score;
                notes_[seat.entrant].add(
                    {seat.conduct->usage.starved && could_do_better, lack_in(*seat.conduct)});
            }
        }
    }
    series_.take(id, result, place_of);
    for (; counted_ < (series_.done() ? open_.size() : series_.scanned()); ++counted_) {
        games_[open_[counted_]] = outcome_of(counted_game(counted_));
    }
    settle_sets();
}

MatchGame MatchPlan::counted_game(std::size_t place) const {
    return series_.counts(place) ? played_.at(place)
                                 : forfeited_game(open_[place] + 1, series_.cutoff()->side, match_.size());
}

void MatchPlan::restore(const MatchSummary& summary) {
    for (const MatchGame& game : summary.games) {
        std::optional<Outcome>& outcome = games_.at(game.number - 1);
        outcome = outcome.value_or(outcome_of(game));
    }
    notes_ = summary.sides;
    settle_sets();
}

void MatchPlan::settle_sets() {
    const int size = games_in_a_set(lineup_);
    const auto is_known = [](const std::optional<Outcome>& game) { return game.has_value(); };
    for (; !done() && std::ranges::all_of(std::span(games_).subspan(settled_, size), is_known);
         settled_ += size) {
        if (match_.size() != 2) {
            continue;
        }
        const auto sum = [&](int side) {
            return games_[settled_]->sides[side].half_points + games_[settled_ + 1]->sides[side].half_points;
        };
        lead_ += sum(0) - sum(1);
        if (sprt_ && sum(0) + sum(1) == 4) {
            sprt_->add(sum(lineup_.entrants[match_.sides[0]].id == lineup_.rules.sprt->candidate ? 0 : 1));
        }
    }
}

std::int64_t MatchPlan::main_games() const {
    return games_in_a_match(lineup_) - std::int64_t{2} * lineup_.rules.spare * lineup_.rules.repeat;
}

bool MatchPlan::done() const {
    return settled_ == std::ssize(games_) || (settled_ >= main_games() && lead_ != 0) ||
           (sprt_ && sprt_->decision() != Sprt::Decision::undecided);
}

MatchSummary MatchPlan::summary() const {
    MatchSummary summary{.sides = notes_};
    for (std::size_t place = 0; place < counted_; ++place) {
        summary.games.push_back(counted_game(place));
    }
    return summary;
}

std::vector<Outcome> MatchPlan::outcomes() const {
    std::vector<Outcome> outcomes(settled_);
    std::transform(games_.begin(), games_.begin() + settled_, outcomes.begin(),
                   [](const auto& game) { return *game; });
    return outcomes;
}

}  // namespace arbiter
