#include "harness/store/matches.hpp"

#include "common/serialize.hpp"

namespace arbiter {

std::optional<Score> Outcome::score() const {
    return sides.size() == 2 && sides[0].score && sides[1].score
               ? std::optional(Score{*sides[0].score, *sides[1].score})
               : std::nullopt;
}

std::optional<int> Outcome::between(int one, int another, RankBy rank_by) const {
    const bool by_score = rank_by == RankBy::score && sides[one].score && sides[another].score;
    const auto standing = [&](const SideOutcome& side) {
        return std::pair(side.verdict == Verdict::pass, by_score ? *side.score : side.half_points);
    };
    const auto own = standing(sides[one]);
    const auto others = standing(sides[another]);
    return !own.first && !others.first ? std::nullopt
                                       : std::optional(own > others    ? 2
                                                       : own == others ? 1
                                                                       : 0);
}

MatchGame match_game(const GameRecord& game, std::int64_t batch) {
    if (!game.engine) {
        return {game.number,
                game.result(),
                game.player().verdict,
                game.opponent() ? game.opponent()->verdict : Verdict::pass,
                batch,
                game.score()};
    }
    std::vector<SideOutcome> sides(game.seats.size());
    for (const SeatRecord& seat : game.seats) {
        sides.at(seat.entrant) = {1 + static_cast<int>(seat.result),
                                  seat.conduct ? seat.conduct->verdict : Verdict::pass,
                                  seat.measure(score_measure)};
    }
    return {.number = game.number, .batch = batch, .sides = sides};
}

Outcome forfeit(const std::vector<bool>& by_side) {
    const int others_points = std::ranges::count(by_side, false) == 1 ? 2 : 1;
    Outcome outcome;
    for (const bool forfeits : by_side) {
        outcome.sides.push_back(forfeits ? SideOutcome{0, Verdict::skipped} : SideOutcome{others_points});
    }
    return outcome;
}

MatchGame forfeited_game(std::int64_t number, int side, int sides) {
    std::vector<bool> by_side(sides);
    by_side[side] = true;
    const Outcome outcome = forfeit(by_side);
    return {.number = number, .sides = std::vector(outcome.sides.begin(), outcome.sides.end())};
}

Outcome outcome_of(const MatchGame& game) {
    const auto batch = static_cast<std::int32_t>(game.batch);
    if (game.sides) {
        return {{game.sides->begin(), game.sides->end()}, batch};
    }
    const int result = static_cast<int>(game.result);
    return {{{1 + result, game.first, game.score ? std::optional(game.score->own) : std::nullopt},
             {1 - result, game.second, game.score ? std::optional(game.score->opponent) : std::nullopt}},
            batch};
}

void save_match(Database& record, std::int64_t trial, const MatchSummary& summary) {
    save_summary(record, trial, to_msgpack(summary));
}

std::optional<MatchSummary> match_summary_of(const Trial& trial) {
    return trial.finished ? std::optional(from_msgpack<MatchSummary>(trial.summary)) : std::nullopt;
}

}  // namespace arbiter
