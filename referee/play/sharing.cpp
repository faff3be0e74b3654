#include "referee/play/sharing.hpp"

#include <algorithm>
#include <random>

#include "referee/supervisor/limit_monitor.hpp"

namespace arbiter {
namespace {

// A program that loses most games would otherwise gain nothing from sharing.
constexpr int most_checked_losses = 8;
constexpr int games_for_those = 64;

void stop_processes(const Matchup& matchup) {
    matchup.player.stop_process();
    matchup.opponent.stop_process();
}

double lifetime_share(const Matchup& matchup) {
    return std::max(matchup.player.lifetime_share(), matchup.opponent.lifetime_share());
}

double time_share(const GameRecord& record) {
    return std::max(record.player.usage.time_share, record.opponent->usage.time_share);
}

// Names the side whose verdict differs, or else the one that made the first different move.
std::optional<Warning> difference(const GameRecord& shared, const GameRecord& fresh) {
    if (begins_with(shared.moves, fresh.moves) || begins_with(fresh.moves, shared.moves)) {
        if (shared.player.verdict != fresh.player.verdict) {
            return warning_of(Code::needs_own_process, shared.player, shared.seat);
        }
        if (shared.opponent->verdict != fresh.opponent->verdict) {
            return warning_of(Code::needs_own_process, *shared.opponent, other(shared.seat));
        }
        return std::nullopt;  // one game may have run out of time sooner
    }
    const auto parting = std::ranges::mismatch(shared.moves, fresh.moves).in1;
    const std::int64_t move = 1 + std::count(shared.moves.begin(), parting, move_separator);
    const auto extra_turns = std::ranges::upper_bound(shared.extra_turns, move) - shared.extra_turns.begin();
    const Seat seat = (move - extra_turns) % 2 == 1 ? Seat::first : Seat::second;
    Warning warning =
        warning_of(Code::needs_own_process, seat == shared.seat ? shared.player : *shared.opponent, seat);
    warning.reason.parameters["move"] = move;
    return warning;
}

}  // namespace

bool is_narrow_timeout(const Conduct& conduct) {
    return conduct.verdict == Verdict::time_limit && conduct.usage.time_share <= retry_time_share;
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

GameRecord retry_if_narrow(const Matchup& matchup, const PlayOnce& play, Attempt first) {
    GameRecord& record = first.record;
    const bool is_players = is_fault(record.player.verdict);
    const Conduct& blamed = is_players ? record.player : *record.opponent;
    const Seat seat = is_players ? record.seat : other(record.seat);
    if (!first.moves_to_repeat || !is_narrow_timeout(blamed)) {
        return std::move(record);
    }
    stop_processes(matchup);
    GameRecord second = play().record;
    if (begins_with(second.moves, *first.moves_to_repeat)) {
        second.warnings.push_back(warning_of(Code::replayed_near_limit, blamed, seat));
        return second;
    }
    record.warnings.push_back(
        warning_of(Code::replay_differed, is_players ? second.player : *second.opponent, seat));
    return std::move(record);
}

GameRecord play_fresh(const Matchup& matchup, const PlayOnce& play) {
    stop_processes(matchup);
    return retry_if_narrow(matchup, play, play());
}

double check_rate_for(std::size_t games) {
    constexpr std::size_t least_checks = 16;
    // Where half the games would be played twice, sharing saves too little.
    return games <= 2 * least_checks ? 1 : std::max(least_checks / static_cast<double>(games), 1.0 / 64);
}

// The run's seed is no secret, so it must not choose the games that are checked.
Sharing::Sharing(bool allowed, double check_rate)
    : allowed_(allowed), check_rate_(check_rate), random_(std::random_device()()) {}

bool Sharing::needs_check(const Matchup& matchup, const GameRecord& record) {
    // Past one game's CPU time in all, a process may know more than a new one could work out.
    return is_fault(record.player.verdict) || is_fault(record.opponent->verdict) ||
           lifetime_share(matchup) > 1 ||
           (is_failure(record.player.verdict) && checked_losses_++ < most_checked_losses) ||
           random_.fraction() < check_rate_;
}

GameRecord Sharing::play(const Matchup& matchup, const PlayOnce& play,
                         const std::function<bool(const GameRecord&)>& is_suspect) {
    if (games_++ % games_for_those == 0) {
        checked_losses_ = 0;
    }
    // A game that will most likely need the check is not worth playing twice.
    if (!allowed_ || check_rate_ >= 1 ||
        lifetime_share(matchup) + std::min(last_share_, last_shared_share_) > 1) {
        stop_processes(matchup);
    }
    Attempt first = play();
    last_share_ = time_share(first.record);
    if (!matchup.player.was_reused() && !matchup.opponent.was_reused()) {
        return retry_if_narrow(matchup, play, std::move(first));
    }
    last_shared_share_ = last_share_;
    if (!needs_check(matchup, first.record) && !(is_suspect && is_suspect(first.record))) {
        first.record.shared = true;
        return std::move(first.record);
    }
    // The check's processes go on to play the next games, so a program cannot tell it from any first game.
    GameRecord fresh = play_fresh(matchup, play);
    if (auto warning = difference(first.record, fresh)) {
        fresh.warnings.insert(fresh.warnings.begin(), std::move(*warning));
        end();
    }
    return fresh;
}

}  // namespace arbiter
