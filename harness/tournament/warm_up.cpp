#include <algorithm>

#include "harness/store/trials.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/tournament/lineup.hpp"
#include "harness/tournament/match_plan.hpp"

namespace arbiter {
namespace {

constexpr int tries = 3;

bool ran_out_of_time(const GameRow& game) {
    return is_timeout(game.verdict) || game.verdict == Verdict::skipped;
}

}  // namespace

std::string warm_up_key(const Lineup& lineup, bool in_full) {
    return lineup.games_key + (in_full ? "/every-start" : "/largest-start");
}

WarmUp read_warm_up(const Database& record, const Lineup& lineup, const Entrant& entrant) {
    const Tournament& rules = lineup.rules;
    WarmUp warm_up;
    if (!entrant.absent.empty()) {
        warm_up.barred.assign(lineup.game.seats() * rules.starts.size(), true);
    }
    // An SPRT needs no warm-up: it is one match, and forfeits decide it quickly.
    if (!entrant.absent.empty() || is_reference(entrant) || rules.sprt) {
        return warm_up;
    }
    const std::string partner = sparring_partner(lineup.game);
    const std::vector<std::string> starts =
        lineup.game.engine
            ? std::vector{table_against(lineup.game, std::vector(lineup.game.seats() - 1, partner))}
            : rules.starts;
    std::vector<GameRow> games;
    for (const bool in_full : {false, true}) {
        warm_up.suite_key = warm_up_key(lineup, in_full);
        const std::optional<Trial> trial = find_trial(record, entrant.key, warm_up.suite_key);
        if (trial) {
            warm_up.trials.push_back(trial->id);
        }
        if (!trial || !trial->finished) {
            warm_up.to_play = Suite{.kind = games_against(partner, Value::loss),
                                    .starts = in_full ? starts : std::vector{starts.back()},
                                    .lead_ins = rules.lead_ins,
                                    .seats = all_seats(lineup.game.seats()),
                                    .repeat = in_full ? tries : 1,
                                    .limits = rules.limits,
                                    .max_timeouts = rules.max_timeouts,
                                    // Running out would bar it from starts that it never played.
                                    .budget = Duration::max()};
            return warm_up;
        }
        games = load_games(record, trial->id);
        // Under an engine, what a program reached before its time ran out may stand.
        if (std::ranges::none_of(games, ran_out_of_time) ||
            (lineup.game.engine && summary_of(*trial).signs.value_or(Signs()).answered)) {
            return warm_up;
        }
    }
    for (auto game = games.begin(); game != games.end(); game += tries) {
        warm_up.barred.push_back(std::all_of(game, game + tries, ran_out_of_time));
    }
    return warm_up;
}

}  // namespace arbiter
