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
    const Conduct conduct = game.at(seat).conduct.value_or(Conduct());
    Duration sum = may_be_hung(game, seat) ? waste(conduct) : conduct.usage.idle;
    for (const Warning& warning : game.warnings) {
        sum += warning.seat == seat ? waste(warning.attempt) : Duration();
    }
    return sum;
}

bool may_be_hung(const GameRecord& game, Seat seat) {
    const SeatRecord& own = game.at(seat);
    return own.conduct && is_timeout(own.conduct->verdict) && !(own.outlasts_fault && game.steps.has(seat));
}

GameRecord seen_by(GameRecord game, int entrant) {
    game.seat = game.seat_of(entrant).value();
    return game;
}

GameRecord blank_record(const GameOrder& order) {
    GameRecord record{order.number, order.start, order.seat, order.seed,
                      std::vector<SeatRecord>(std::max(2, number_of(order.seat) + 1),
                                              {.entrant = 1, .result = Value::win})};
    record.at(order.seat) = {.conduct = Conduct()};
    return record;
}

std::optional<double> SeatRecord::measure(const std::string& name) const {
    return name == score_measure                  ? luck_free ? luck_free : score
           : measures && measures->contains(name) ? std::optional(measures->at(name))
                                                  : std::nullopt;
}

std::optional<Seat> GameRecord::seat_of(int entrant) const {
    const auto found = std::ranges::find(seats, entrant, &SeatRecord::entrant);
    return found != seats.end() ? std::optional(static_cast<Seat>(found - seats.begin())) : std::nullopt;
}

bool GameRecord::any(bool (*holds)(Verdict)) const {
    return std::ranges::any_of(
        seats, [&](const SeatRecord& each) { return each.conduct && holds(each.conduct->verdict); });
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
