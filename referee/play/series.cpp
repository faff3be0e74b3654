#include "referee/play/series.hpp"

#include "referee/play/questions.hpp"
#include "referee/play/review.hpp"
#include "referee/play/sharing.hpp"
#include "referee/process/ticker.hpp"
#include "referee/supervisor/machine_faults.hpp"

namespace arbiter {

std::vector<GameRecord> play_in_order(const std::vector<GameOrder>& orders, const EarlyEnd& early_end,
                                      const std::function<GameRecord(const GameOrder&)>& play) {
    const Duration began = wall_clock();
    std::vector<GameRecord> records;
    int players_timeouts = 0;
    int opponents_timeouts = 0;
    for (const GameOrder& order : orders) {
        try {
            records.push_back(play(order));
        } catch (const MachineFault&) {
            if (records.empty()) {
                throw;
            }
            break;  // the games so far must not be played twice
        }
        const GameRecord& record = records.back();
        players_timeouts = is_timeout(record.player.verdict) ? players_timeouts + 1 : 0;
        opponents_timeouts =
            record.opponent && is_timeout(record.opponent->verdict) ? opponents_timeouts + 1 : 0;
        if (std::max(players_timeouts, opponents_timeouts) >= early_end.timeouts || ends_sharing(record) ||
            (early_end.slice && wall_clock() - began > *early_end.slice)) {
            break;
        }
    }
    return records;
}

std::vector<GameRecord> play_series(const Game& game, const PlayJob& job, SandboxMode sandbox) {
    const Dialogue dialogue{job.game.tell, job.question ? job.question->depth : 0};
    const auto player = make_player(game, job.player, job.limits, sandbox, dialogue);
    const auto opponent = make_player(game, job.opponent, job.limits, sandbox, dialogue);
    const Matchup matchup{game, *player, *opponent};
    Sharing sharing(!job.fresh_process, job.check_rate);
    bool has_kept_stderr = false;
    return play_in_order(job.games, job.early_end, [&](const GameOrder& order) {
        GameRecord record = sharing.play(matchup, [&] {
            if (job.question) {
                return ask_question(matchup, order, *job.question);
            }
            Attempt attempt = play_game(matchup, order);
            if (!job.contest) {
                judge_result(game, attempt.record, job.expected);
            }
            return attempt;
        });
        if (job.expected && record.player.verdict == Verdict::outplayed) {
            review(game, record);
        }
        // To keep the record small, stderr is kept only for failures and the first game.
        for (Conduct* conduct : {&record.player, &*record.opponent}) {
            if (!is_failure(conduct->verdict) && has_kept_stderr) {
                conduct->stderr_text.clear();
            }
        }
        has_kept_stderr = true;
        if (std::holds_alternative<std::string>(job.opponent)) {
            record.opponent.reset();
        }
        return record;
    });
}

}  // namespace arbiter
