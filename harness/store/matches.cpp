#include "harness/store/matches.hpp"

#include "common/serialize.hpp"

namespace arbiter {

MatchGame match_game(const GameRecord& game, std::int64_t batch) {
    return {game.number,
            game.result(),
            game.player().verdict,
            game.opponent() ? game.opponent()->verdict : Verdict::pass,
            batch,
            game.score()};
}

MatchGame forfeited_game(std::int64_t number, int side) {
    return side == 0 ? MatchGame{number, Value::loss, Verdict::skipped, Verdict::pass}
                     : MatchGame{number, Value::win, Verdict::pass, Verdict::skipped};
}

void save_match(Database& record, std::int64_t trial, const MatchSummary& summary) {
    save_summary(record, trial, to_msgpack(summary));
}

std::optional<MatchSummary> match_summary_of(const Trial& trial) {
    return trial.finished ? std::optional(from_msgpack<MatchSummary>(trial.summary)) : std::nullopt;
}

}  // namespace arbiter
