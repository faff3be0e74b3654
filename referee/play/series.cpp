#include "referee/play/series.hpp"

#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/play/questions.hpp"
#include "referee/play/review.hpp"
#include "referee/play/second_try.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

void check_measure(const PlayJob& job, const GameRecord& record) {
    if (job.measure.empty() || is_cut_short(record.player().verdict)) {
        return;
    }
    const SeatRecord& own = record.at(record.seat);
    const std::optional<double> value = own.measure(job.measure);
    if (!value) {
        throw BrokenGame(
            fmt::format("the game ended with no {} for the program; it has {}", excerpt(job.measure),
                        own.measures
                            ? join(mapped(*own.measures, [](const auto& each) { return each.first; }), ", ")
                            : "no measures"),
            with_separator(record.steps.moves), 0);
    }
    if (*value < 0 && !own.luck_free && job.game.least_score() >= 0) {
        throw BrokenGame(
            fmt::format(
                "the game gave {} as its {}, so a fault, which counts 0, would do better than playing on{}",
                *value, job.measure, job.game.engine ? "; give the task a \"fault_score\" below 0" : ""),
            with_separator(record.steps.moves), 0);
    }
}

}  // namespace

JobResult play_in_order(const std::vector<GameOrder>& orders, const EarlyEnd& early_end,
                        const std::function<GameRecord(const GameOrder&)>& play) {
    const Duration began = wall_clock();
    JobResult result;
    std::map<int, int> timeouts;  // in a row, by entrant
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
        bool is_hung = false;
        for (const Seat seat : all_seats(static_cast<int>(record.seats.size()))) {
            int& count = timeouts[record.at(seat).entrant];
            count = may_be_hung(record, seat) ? count + 1 : 0;
            is_hung = is_hung || count >= early_end.timeouts;
        }
        if (is_hung || (early_end.slice && wall_clock() - began > *early_end.slice)) {
            break;
        }
    }
    return result;
}

GameRecord play_for_record(const PlayJob& job, const Players& players, const PlayOnce& play, bool is_first) {
    GameRecord record = job.fresh_process ? play_fresh(players, play) : play().record;
    // A job may end after a fault, and its block must go on alike whether it does or not.
    if (record.any(is_cut_short)) {
        stop_processes(players);
    }
    check_measure(job, record);
    for (SeatRecord& seat : record.seats) {
        // To keep the record small, stderr is kept only for failures and the first game.
        if (!is_failure(seat.conduct->verdict) && !is_first) {
            seat.conduct->stderr_text.clear();
        }
        if (seat.entrant > 0 && std::holds_alternative<std::string>(job.entrant(seat.entrant))) {
            seat.conduct.reset();
        }
    }
    return record;
}

EarlyEnd early_end_of(const PlayJob& job) {
    return {job.early_end.timeouts, job.fresh_process ? job.early_end.slice : std::nullopt};
}

JobResult play_series(const Game& game, const PlayJob& job, SandboxMode sandbox) {
    const auto player = make_player(&game, job.player, job.limits, sandbox, job.game);
    const auto opponent = make_player(&game, job.opponent, job.limits, sandbox, job.game);
    const Matchup matchup{game, *player, *opponent};
    return play_in_order(job.games, early_end_of(job), [&](const GameOrder& order) {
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
        GameRecord record = play_for_record(job, matchup.players(), play, &order == job.games.data());
        if (job.expected && record.player().verdict == Verdict::outplayed) {
            review(game, record);
        }
        return record;
    });
}

}  // namespace arbiter
