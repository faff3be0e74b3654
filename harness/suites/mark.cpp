#include "harness/suites/mark.hpp"

#include <cmath>

#include "common/text.hpp"

namespace arbiter {
namespace {

// A game that was stopped shows a share just above 1 however slow the program is. So only a game that
// stayed within the limit can be known to be close to it.
bool is_close(const GameRow& game) {
    return game.verdict != Verdict::time_limit && game.usage.time_share >= close_to_limit;
}

}  // namespace

double round_points(double points) {
    constexpr double scale = 1e10;
    return points < 1e5 ? std::round(points * scale) / scale : points;
}

std::string_view name_of(Status status) {
    constexpr std::array names{"graded", "build_error", "missing", "pending", "needs_review", "judge_error"};
    return names.at(static_cast<std::size_t>(status));
}

std::int64_t Tally::count(Verdict verdict) const {
    const auto found = verdicts.find(verdict);
    return found == verdicts.end() ? 0 : found->second;
}

Tally tally_of(const std::vector<GameRow>& games) {
    Tally tally{.games = std::ssize(games)};
    for (const GameRow& game : games) {
        ++tally.verdicts[game.verdict];
        tally.unearned += game.verdict == Verdict::pass && game.score ? 1 - game.score->own : 0;
        tally.cpu += game.usage.cpu;
        tally.wall += game.usage.wall;
        tally.peak = highest_of(tally.peak, game.usage);
        tally.close += is_close(game) ? 1 : 0;
        tally.short_of_cpu += game.verdict != Verdict::no_reply && is_short_of_cpu(game.usage) ? 1 : 0;
        tally.replays += game.warnings;
    }
    return tally;
}

double share_passed(const Suite& suite, const Tally& tally) {
    const double passed = static_cast<double>(tally.count(Verdict::pass)) -
                          (suite.scoring == Scoring::by_score ? tally.unearned : 0);
    const auto counted = static_cast<double>(tally.games - tally.count(Verdict::excused));
    return passed < counted ? passed / counted : 1;
}

double points_between(double share, double zero, double bar, double points) {
    return share >= bar - 1e-12 ? points : round_points(points * std::max(share - zero, 0.0) / (bar - zero));
}

Mark mark_games(const Suite& suite, const Tally& tally, double zero) {
    const double points = round_points(suite.points);
    if (const auto errors = tally.count(Verdict::judge_error)) {
        return {Status::judge_error, count_of(errors, "game") + " could not be judged", std::nullopt, points};
    }
    if (const auto unsupported = tally.count(Verdict::unsupported)) {
        return {Status::needs_review,
                "the program's interface cannot play " + with_commas(unsupported) + " of " +
                    count_of(tally.games, "game"),
                std::nullopt, points};
    }
    const double share = share_passed(suite, tally);
    const bool earns = share == 1 || suite.scoring != Scoring::all_or_nothing;
    return {Status::graded, "", earns ? points_between(share, zero, 1, points) : 0, points};
}

}  // namespace arbiter
