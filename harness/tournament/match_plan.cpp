#include "harness/tournament/match_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/random.hpp"
#include "harness/store/keys.hpp"

namespace arbiter {
namespace {

constexpr std::size_t chunk_size = 128;
constexpr std::size_t sprt_chunk_size = 32;  // what is played past the decision is wasted

Outcome forfeit(bool by_first, bool by_second) {
    const auto points = [](bool forfeited) { return static_cast<std::uint8_t>(forfeited ? 0 : 2); };
    const auto verdict = [](bool forfeited) { return forfeited ? Verdict::skipped : Verdict::pass; };
    return {{points(by_first), points(by_second)}, {verdict(by_first), verdict(by_second)}};
}

Outcome outcome_of(const MatchGame& game) {
    const int result = static_cast<int>(game.result);
    return {{static_cast<std::uint8_t>(1 + result), static_cast<std::uint8_t>(1 - result)},
            {game.first, game.second},
            static_cast<std::int32_t>(game.batch),
            game.score};
}

}  // namespace

std::string match_key(const Lineup& lineup, const Match& match) {
    return match_key(lineup, lineup.entrants[match.sides[0]], lineup.entrants[match.sides[1]], match.meeting);
}

GameOrder order_in_match(const Lineup& lineup, const Match& match, std::int64_t index) {
    const std::string& start = lineup.rules.starts[start_number(lineup, index)];
    return {.number = index + 1,
            .start = start,
            .seat = index % 2 == 0 ? Seat::first : Seat::second,
            .seed = derive_seed(lineup.seed,
                                fmt::format("{}/{}/{}/{}", lineup.entrants[match.sides[0]].id,
                                            lineup.entrants[match.sides[1]].id, match.meeting, index)),
            .lead_in = lead_in_of(lineup.rules.lead_ins, start)};
}

PlayJob match_job(const Lineup& lineup) {
    return {.game = lineup.game,
            .limits = lineup.rules.limits,
            .fresh_process = lineup.fresh_process,
            .contest = true};
}

MatchPlan::MatchPlan(const Lineup& lineup, const Match& match, const WarmUp& first, const WarmUp& second)
    : lineup_(lineup),
      match_{.sides = match.sides, .meeting = match.meeting},
      games_(games_in_a_match(lineup)),
      open_(bar_games(first, second)),
      series_({.games = open_.size(),
               .chunk = lineup.rules.sprt ? sprt_chunk_size : std::min<std::size_t>(chunk_size, main_games()),
               .max_timeouts = lineup.rules.max_timeouts,
               .budget = budget_of(lineup.rules),
               .in_blocks = !lineup.fresh_process}) {
    if (lineup_.rules.sprt) {
        sprt_.emplace(*lineup_.rules.sprt);
    }
    settle_pairs();
}

// Returns the games that are left to play.
std::vector<std::int64_t> MatchPlan::bar_games(const WarmUp& first, const WarmUp& second) {
    std::vector<std::int64_t> open;
    for (std::int64_t index = 0; index < std::ssize(games_); ++index) {
        const Seat seat = index % 2 == 0 ? Seat::first : Seat::second;
        const bool first_barred = first.bars(start_number(lineup_, index), seat);
        const bool second_barred = second.bars(start_number(lineup_, index), other(seat));
        if (first_barred || second_barred) {
            games_[index] = forfeit(first_barred, second_barred);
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
        notes_[0].starved |= game.player().usage.starved && game.result() != Value::win;
        notes_[1].starved |=
            game.opponent() && game.opponent()->usage.starved && game.result() != Value::loss;
    }
    series_.take(id, result, place_of);
    for (; counted_ < (series_.done() ? open_.size() : series_.scanned()); ++counted_) {
        games_[open_[counted_]] = outcome_of(counted_game(counted_));
    }
    settle_pairs();
}

MatchGame MatchPlan::counted_game(std::size_t place) const {
    return series_.counts(place) ? played_.at(place)
                                 : forfeited_game(open_[place] + 1, series_.cutoff()->side);
}

void MatchPlan::restore(const MatchSummary& summary) {
    for (const MatchGame& game : summary.games) {
        std::optional<Outcome>& outcome = games_.at(game.number - 1);
        outcome = outcome.value_or(outcome_of(game));
    }
    notes_ = summary.sides;
    settle_pairs();
}

void MatchPlan::settle_pairs() {
    for (; !done() && games_[settled_] && games_[settled_ + 1]; settled_ += 2) {
        const auto sum = [&](int side) {
            return games_[settled_]->half_points[side] + games_[settled_ + 1]->half_points[side];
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
