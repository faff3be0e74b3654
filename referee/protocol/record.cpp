#include "referee/protocol/record.hpp"

#include <algorithm>
#include <array>

namespace arbiter {
namespace {

constexpr std::array<std::string_view, 15> verdict_names = {
    "pass",       "excused",      "outplayed",    "illegal_move", "bad_output",
    "time_limit", "no_reply",     "memory_limit", "output_limit", "crash",
    "quit",       "wrong_answer", "skipped",      "unsupported",  "judge_error"};
static_assert(verdict_names.size() == static_cast<std::size_t>(Verdict::judge_error) + 1);

}  // namespace

std::string_view name_of(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(ProofOutcome outcome) {
    constexpr std::array names{"proved", "no_mistake_found", "refuted", "incomplete"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::optional<Verdict> parse_verdict(std::string_view name) {
    const auto* found = std::ranges::find(verdict_names, name);
    if (found == verdict_names.end()) {
        return std::nullopt;
    }
    return static_cast<Verdict>(found - verdict_names.begin());
}

Usage highest_of(const Usage& one, const Usage& another) {
    return {.cpu = std::max(one.cpu, another.cpu),
            .wall = std::max(one.wall, another.wall),
            .memory = std::max(one.memory, another.memory),
            .time_share = std::max(one.time_share, another.time_share),
            .idle = std::max(one.idle, another.idle)};
}

bool is_short_of_cpu(const Usage& usage) {
    return usage.cpu < usage.wall * 0.7 && usage.wall - usage.cpu > std::chrono::milliseconds(25);
}

Duration wasted_time(const GameRecord& game, Seat seat) {
    const auto waste = [](const Conduct& conduct) {
        const Parameters none;
        const Parameters& given =
            conduct.verdict == Verdict::time_limit && conduct.reason ? conduct.reason->parameters : none;
        // What the late game or move used, or the judge's time in an endless dialogue.
        const auto late = given.find(given.contains("used") ? "used" : "time");
        return conduct.usage.idle + Duration(late != given.end() ? std::get<std::int64_t>(late->second) : 0);
    };
    Duration sum = seat == game.seat ? waste(game.player()) : waste(game.opponent().value_or(Conduct()));
    for (const Warning& warning : game.warnings) {
        sum += warning.seat == seat ? waste(warning.attempt) : Duration();
    }
    return sum;
}

GameRecord from_other_side(GameRecord game) {
    game.seat = other(game.seat);
    return game;
}

GameRecord blank_record(const GameOrder& order) {
    GameRecord record{order.number, order.start, order.seat, order.seed, std::vector<SeatRecord>(2)};
    record.at(order.seat).conduct.emplace();
    record.at(other(order.seat)) = {.entrant = 1, .result = Value::win};
    return record;
}

void Steps::add(Seat seat, std::string_view move) {
    if (!seats.empty()) {
        moves += move_separator;
    }
    seats += digit_of(seat);
    moves += move;
}

const std::optional<Conduct>& GameRecord::opponent() const {
    static const std::optional<Conduct> nobody;
    return seats.size() == 2 ? at(other(seat)).conduct : nobody;
}

std::optional<Score> GameRecord::score() const {
    const std::optional<double>& own = at(seat).score;
    return own ? std::optional(Score{*own, seats.size() == 2 ? at(other(seat)).score.value_or(0) : 0})
               : std::nullopt;
}

void GameRecord::set_result(Value result) {
    for (SeatRecord& each : seats) {
        each.result = &each == &at(seat) ? result : opposite(result);
    }
}

}  // namespace arbiter
