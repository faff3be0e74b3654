#include "referee/play/second_try.hpp"

#include "referee/process/ticker.hpp"
#include "referee/supervisor/limit_monitor.hpp"

namespace arbiter {

bool is_narrow_timeout(const Conduct& conduct) {
    return conduct.verdict == Verdict::time_limit && conduct.usage.time_share <= retry_time_share();
}

Warning warning_of(Code code, const Conduct& attempt, Seat seat) {
    Warning warning{{code}, attempt, seat};
    warning.attempt.stderr_text.clear();
    return warning;
}

bool begins_with(std::string_view moves, std::string_view first) {
    return moves.starts_with(first) &&
           (first.empty() || moves.size() == first.size() || moves[first.size()] == move_separator);
}

GameRecord retry_if_narrow(const Matchup& matchup, const PlayOnce& play, Try first) {
    GameRecord& record = first.record;
    const bool is_players = is_fault(record.player().verdict);
    const Conduct& blamed = is_players ? record.player() : *record.opponent();
    const Seat seat = is_players ? record.seat : other(record.seat);
    if (!first.moves_to_repeat || !is_narrow_timeout(blamed)) {
        return std::move(record);
    }
    matchup.stop_processes();
    GameRecord second;
    try {
        second = play().record;
    } catch (BrokenGame& broken) {
        if (!broken.moves.starts_with(*first.moves_to_repeat + move_separator)) {
            broken.moves = with_separator(*first.moves_to_repeat);
        }
        throw;
    }
    if (begins_with(second.steps.moves, *first.moves_to_repeat)) {
        second.warnings.push_back(warning_of(Code::replayed_near_limit, blamed, seat));
        return second;
    }
    record.warnings.push_back(
        warning_of(Code::replay_differed, is_players ? second.player() : *second.opponent(), seat));
    return std::move(record);
}

GameRecord play_fresh(const Matchup& matchup, const PlayOnce& play) {
    matchup.stop_processes();
    return retry_if_narrow(matchup, play, play());
}

GameRecord play_after(const Breakdown& earlier, const std::function<GameRecord()>& play) try {
    GameRecord record = play();
    if (!with_separator(record.steps.moves).starts_with(earlier.moves)) {
        throw std::runtime_error(
            "a game was broken off, and did not repeat its moves when it was played again; --force with "
            "--only "
            "plays the submission's games anew");
    }
    for (const int side : {0, 1}) {
        if (is_gvisor() &&
            is_narrow_timeout(side == 0 ? record.player() : record.opponent().value_or(Conduct()))) {
            throw BrokenGame(
                "the program took less than twice its time, and under gVisor the host's load may be why; "
                "grade "
                "it on another machine",
                record.steps.moves, side);
        }
    }
    return record;
} catch (const Terminated&) {
    throw;
} catch (const std::exception& error) {
    const auto* broken = dynamic_cast<const BrokenGame*>(&error);
    throw broken != nullptr && broken->moves.starts_with(earlier.moves)
        ? *broken
        : BrokenGame(error.what(), earlier.moves, earlier.side);
}

}  // namespace arbiter
