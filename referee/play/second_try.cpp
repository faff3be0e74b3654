#include "referee/play/second_try.hpp"

#include "referee/process/ticker.hpp"
#include "referee/supervisor/limit_monitor.hpp"

namespace arbiter {
namespace {

bool is_narrowly_late(const SeatRecord& seat) {
    return seat.conduct && is_narrow_timeout(*seat.conduct);
}

}  // namespace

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

GameRecord retry_if_narrow(const Players& players, const PlayOnce& play, Try first) {
    GameRecord& record = first.record;
    const auto late = std::ranges::find_if(record.seats, is_narrowly_late);
    if (!first.moves_to_repeat || late == record.seats.end()) {
        return std::move(record);
    }
    const auto seat = static_cast<Seat>(late - record.seats.begin());
    stop_processes(players);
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
        second.warnings.push_back(warning_of(Code::replayed_near_limit, *late->conduct, seat));
        return second;
    }
    record.warnings.push_back(warning_of(Code::replay_differed, *second.at(seat).conduct, seat));
    return std::move(record);
}

GameRecord play_fresh(const Players& players, const PlayOnce& play) {
    stop_processes(players);
    return retry_if_narrow(players, play, play());
}

GameRecord play_after(const Breakdown& earlier, const std::function<GameRecord()>& play) try {
    GameRecord record = play();
    if (!with_separator(record.steps.moves).starts_with(earlier.moves)) {
        throw std::runtime_error(
            "a game was broken off, and did not repeat its moves when it was played again; --force with "
            "--only "
            "plays the submission's games anew");
    }
    for (const SeatRecord& seat : record.seats) {
        if (is_gvisor() && is_narrowly_late(seat)) {
            throw BrokenGame(
                "the program took less than twice its time, and under gVisor the host's load may be why; "
                "grade "
                "it on another machine",
                record.steps.moves, seat.entrant);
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
