#include "harness/tournament/match_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/random.hpp"
#include "harness/store/keys.hpp"

namespace arbiter {
namespace {

constexpr std::size_t chunk_size = 128;
constexpr std::size_t sprt_chunk_size = 32;  // what is played past the decision is wasted
constexpr std::size_t probe_size = 2;

Outcome forfeit(bool by_first, bool by_second) {
    const auto points = [](bool forfeited) { return static_cast<std::uint8_t>(forfeited ? 0 : 2); };
    const auto verdict = [](bool forfeited) { return forfeited ? Verdict::skipped : Verdict::pass; };
    return {{points(by_first), points(by_second)}, {verdict(by_first), verdict(by_second)}};
}

Outcome outcome_of(const GameRecord& game, std::int64_t batch) {
    const int result = static_cast<int>(game.result);
    return {{static_cast<std::uint8_t>(1 + result), static_cast<std::uint8_t>(1 - result)},
            {game.player.verdict, game.opponent ? game.opponent->verdict : Verdict::pass},
            static_cast<std::int32_t>(batch)};
}

}  // namespace

std::string match_key(const Lineup& lineup, const Match& match) {
    return match_key(lineup, lineup.entrants[match.sides[0]], lineup.entrants[match.sides[1]], match.meeting);
}

GameOrder order_in_match(const Lineup& lineup, const Match& match, std::int64_t index) {
    return {.number = index + 1,
            .start = lineup.rules.starts[start_number(lineup, index)],
            .seat = index % 2 == 0 ? Seat::first : Seat::second,
            .seed = derive_seed(lineup.seed,
                                fmt::format("{}/{}/{}/{}", lineup.entrants[match.sides[0]].id,
                                            lineup.entrants[match.sides[1]].id, match.meeting, index))};
}

PlayJob match_job(const Lineup& lineup) {
    return {.game = lineup.game,
            .limits = lineup.rules.limits,
            .fresh_process = lineup.fresh_process,
            .max_timeouts = lineup.rules.max_timeouts,
            .contest = true};
}

MatchPlan::MatchPlan(const Lineup& lineup, const Match& match, const WarmUp& first, const WarmUp& second)
    : lineup_(lineup),
      match_{.sides = match.sides, .meeting = match.meeting},
      games_(games_in_a_match(lineup)) {
    if (lineup.rules.sprt) {
        sprt_.emplace(*lineup.rules.sprt);
    }
    for (std::int64_t index = 0; index < std::ssize(games_); ++index) {
        const Seat seat = index % 2 == 0 ? Seat::first : Seat::second;
        const bool first_barred = first.bars(start_number(lineup, index), seat);
        const bool second_barred = second.bars(start_number(lineup, index), other(seat));
        if (first_barred || second_barred) {
            games_[index] = forfeit(first_barred, second_barred);
            continue;
        }
        if (chunks_.empty() || chunks_.back().open.size() == (sprt_ ? sprt_chunk_size : chunk_size)) {
            chunks_.emplace_back();
        }
        chunks_.back().open.push_back(index);
    }
    settle_pairs();
}

std::optional<MatchPlan::Batch> MatchPlan::next() {
    const auto chunk =
        std::ranges::find_if(chunks_, [](const Chunk& one) { return !one.running && !one.open.empty(); });
    if (done() || chunk == chunks_.end()) {
        return std::nullopt;
    }
    chunk->running = true;
    Batch batch{(chunk - chunks_.begin()) * stages + static_cast<int>(chunk->stage), match_job(lineup_)};
    batch.job.max_timeouts = chunk->stage == Stage::whole ? batch.job.max_timeouts : 0;
    const std::size_t count = chunk->open.size();
    for (std::size_t place = chunk->stage == Stage::probe ? count - std::min(count, probe_size) : 0;
         place < count; ++place) {
        batch.job.games.push_back(order_in_match(lineup_, match_, chunk->open[place]));
    }
    return batch;
}

void MatchPlan::take(std::int64_t id, const JobResult& result) {
    Chunk& chunk = chunks_.at(id / stages);
    bool always_late = true;
    for (const GameRecord& game : result.games) {
        const Outcome& outcome = games_.at(game.number - 1).emplace(outcome_of(game, id));
        if (chunk.stage == Stage::whole) {
            chunk.late_side = is_timeout(outcome.verdicts[0]) ? 0 : 1;
        }
        always_late = always_late && is_timeout(outcome.verdicts[chunk.late_side]);
    }
    std::erase_if(chunk.open, [&](std::int64_t index) { return games_[index].has_value(); });
    if (chunk.stage == Stage::probe && always_late) {
        for (const std::int64_t index : std::exchange(chunk.open, {})) {
            games_[index] = forfeit(chunk.late_side == 0, chunk.late_side == 1);
        }
    }
    chunk.stage = chunk.stage == Stage::whole ? Stage::probe : Stage::rest;
    chunk.running = false;
    settle_pairs();
}

void MatchPlan::settle_pairs() {
    for (; !done() && games_[settled_] && games_[settled_ + 1]; settled_ += 2) {
        const auto sum = [&](int side) {
            return games_[settled_]->half_points[side] + games_[settled_ + 1]->half_points[side];
        };
        if (sprt_ && sum(0) + sum(1) == 4) {
            sprt_->add(sum(lineup_.entrants[match_.sides[0]].id == lineup_.rules.sprt->candidate ? 0 : 1));
        }
    }
}

bool MatchPlan::done() const {
    return settled_ == std::ssize(games_) || (sprt_ && sprt_->decision() != Sprt::Decision::undecided);
}

std::vector<Outcome> MatchPlan::outcomes() const {
    std::vector<Outcome> outcomes(settled_);
    std::transform(games_.begin(), games_.begin() + settled_, outcomes.begin(),
                   [](const auto& game) { return *game; });
    return outcomes;
}

}  // namespace arbiter
