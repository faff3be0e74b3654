#include "referee/play/series.hpp"

#include "referee/supervisor/limit_monitor.hpp"

namespace arbiter {

bool is_narrow_timeout(const Conduct& conduct) {
    return conduct.verdict == Verdict::time_limit && conduct.usage.time_share <= retry_time_share;
}

Warning warning_of(Code code, const Conduct& attempt, Seat seat) {
    Warning warning{{code}, attempt, seat};
    warning.attempt.stderr_text.clear();
    return warning;
}

GameRecord play_with_retries(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves) {
    std::vector<Warning> warnings;
    for (bool timeout_retried = false;;) {
        GameRecord record = play_game(matchup, order, most_moves);
        const bool players_fault = is_fault(record.player.verdict);
        const Conduct& blamed = players_fault ? record.player : *record.opponent;
        const Seat seat = players_fault ? order.seat : other(order.seat);
        if (is_fault(blamed.verdict) && (players_fault ? matchup.player : matchup.opponent).was_reused()) {
            warnings.push_back(warning_of(Code::replayed_after_reuse, blamed, seat));
        } else if (is_narrow_timeout(blamed) && !std::exchange(timeout_retried, true)) {
            warnings.push_back(warning_of(Code::replayed_near_limit, blamed, seat));
        } else {
            record.warnings = std::move(warnings);
            return record;
        }
        matchup.player.stop_process();
        matchup.opponent.stop_process();
    }
}

std::vector<GameRecord> play_in_order(const std::vector<GameOrder>& orders, int max_timeouts,
                                      const std::function<GameRecord(const GameOrder&)>& play) {
    std::vector<GameRecord> records;
    int players_timeouts = 0;
    int opponents_timeouts = 0;
    for (const GameOrder& order : orders) {
        const GameRecord& record = records.emplace_back(play(order));
        players_timeouts = is_timeout(record.player.verdict) ? players_timeouts + 1 : 0;
        opponents_timeouts =
            record.opponent && is_timeout(record.opponent->verdict) ? opponents_timeouts + 1 : 0;
        if (max_timeouts > 0 && std::max(players_timeouts, opponents_timeouts) >= max_timeouts) {
            break;
        }
    }
    return records;
}

std::vector<GameRecord> play_series(const Game& game, const PlayJob& job, SandboxMode sandbox) {
    const auto player = make_player(game, job.player, job.limits, sandbox);
    const auto opponent = make_player(game, job.opponent, job.limits, sandbox);
    const auto play_and_judge = [&](const GameOrder& order, bool fresh) {
        if (fresh) {
            player->stop_process();
            opponent->stop_process();
        }
        GameRecord record = play_with_retries({game, *player, *opponent}, order);
        if (!job.contest) {
            judge_result(game, record, job.expected);
        }
        return record;
    };
    bool always_fresh = job.fresh_process;
    int reuse_checks_left = 3;
    return play_in_order(job.games, job.max_timeouts, [&](const GameOrder& order) {
        GameRecord record = play_and_judge(order, always_fresh);
        // A program may lose only because it remembers an earlier game. A better game in a new process counts
        // if it can be repeated, so that a program that plays by chance gets no second try.
        if (record.player.verdict == Verdict::outplayed && player->was_reused() && reuse_checks_left > 0) {
            GameRecord fresh = play_and_judge(order, true);
            reuse_checks_left = fresh.moves == record.moves ? 0 : reuse_checks_left - 1;
            if (fresh.player.verdict == Verdict::pass && play_and_judge(order, true).moves == fresh.moves) {
                fresh.warnings.push_back(warning_of(Code::replayed_after_reuse, record.player, order.seat));
                record = std::move(fresh);
                always_fresh = true;
            }
        }
        // To keep the record small, stderr is kept only for failures and the first game.
        for (Conduct* conduct : {&record.player, &*record.opponent}) {
            if (!is_failure(conduct->verdict) && &order != job.games.data()) {
                conduct->stderr_text.clear();
            }
        }
        if (!std::holds_alternative<Program>(job.opponent)) {
            record.opponent.reset();
        }
        return record;
    });
}

}  // namespace arbiter
