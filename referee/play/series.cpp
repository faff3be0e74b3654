#include "referee/play/series.hpp"

#include "common/text.hpp"
#include "referee/play/questions.hpp"
#include "referee/play/review.hpp"
#include "referee/play/second_try.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {

JobResult play_in_order(const std::vector<GameOrder>& orders, const EarlyEnd& early_end,
                        const std::function<GameRecord(const GameOrder&)>& play) {
    const Duration began = wall_clock();
    JobResult result;
    int players_timeouts = 0;
    int opponents_timeouts = 0;
    for (const GameOrder& order : orders) {
        try {
            result.games.push_back(play_after(order.earlier, [&] { return play(order); }));
        } catch (const BrokenGame& broken) {
            result.breakdown = {order.number, broken.moves, broken.side};
            result.error =
                result.games.empty() && broken.moves == order.earlier.moves ? printable(broken.what()) : "";
            break;
        }
        const GameRecord& record = result.games.back();
        players_timeouts = is_timeout(record.player().verdict) ? players_timeouts + 1 : 0;
        opponents_timeouts =
            record.opponent() && is_timeout(record.opponent()->verdict) ? opponents_timeouts + 1 : 0;
        if (std::max(players_timeouts, opponents_timeouts) >= early_end.timeouts ||
            (early_end.slice && wall_clock() - began > *early_end.slice)) {
            break;
        }
    }
    return result;
}

JobResult play_series(const Game& game, const PlayJob& job, SandboxMode sandbox) {
    const auto player = make_player(game, job.player, job.limits, sandbox, job.game);
    const auto opponent = make_player(game, job.opponent, job.limits, sandbox, job.game);
    const Matchup matchup{game, *player, *opponent};
    bool has_kept_stderr = false;
    const EarlyEnd early_end{job.early_end.timeouts, job.fresh_process ? job.early_end.slice : std::nullopt};
    return play_in_order(job.games, early_end, [&](const GameOrder& order) {
        const PlayOnce play = [&] {
            if (job.question) {
                return ask_question(matchup, order, *job.question);
            }
            Try attempt = play_game(matchup, order);
            if (!job.contest) {
                judge_result(game, attempt.record, job.expected);
            }
            return attempt;
        };
        GameRecord record = job.fresh_process ? play_fresh(matchup, play) : play().record;
        // A job may end after a fault, and its block must go on alike whether it does or not.
        if (is_cut_short(record.player().verdict) || is_cut_short(record.opponent()->verdict)) {
            matchup.stop_processes();
        }
        if (job.expected && record.player().verdict == Verdict::outplayed) {
            review(game, record);
        }
        // To keep the record small, stderr is kept only for failures and the first game.
        for (SeatRecord& seat : record.seats) {
            if (!is_failure(seat.conduct->verdict) && has_kept_stderr) {
                seat.conduct->stderr_text.clear();
            }
        }
        has_kept_stderr = true;
        if (std::holds_alternative<std::string>(job.opponent)) {
            record.at(other(record.seat)).conduct.reset();
        }
        return record;
    });
}

}  // namespace arbiter
