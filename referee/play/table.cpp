#include "referee/play/table.hpp"

#include <algorithm>

namespace arbiter {

Table::Table(const std::vector<Player*>& players, Seating seating, GameRecord& record) : record_(record) {
    for (Player* player : players) {
        seating.seat = static_cast<Seat>(sides_.size());
        sides_.push_back({player});
        player->begin(seating);
    }
}

bool Table::ask(Seat seat, const View& view, const Check& check) {
    Player& player = *side(seat).player;
    side(seat).last_asked = record_.steps.size() + 1;
    for (const Side& other : sides_) {
        if (other.player != &player) {
            other.player->pause(player.needs_the_core());
        }
    }
    for (std::optional<std::string_view> answer = player.ask(view); answer;) {
        const Reading reading = check(*answer);
        if (reading.fault) {
            player.reject(*reading.fault);
            break;
        }
        if (reading.reply.empty()) {
            record_.steps.add(seat, reading.move);
            for (const Side& each : sides_) {
                each.player->hear(seat, reading.move);
            }
            return true;
        }
        answer = player.reply(reading.reply);
    }
    unanswered_ = &check;
    return false;
}

// A waiting side's fault came first, unless the side that owes an answer ran out of time.
bool Table::find_faults(Side& due) {
    due.fault = due.player->check_limits();
    const bool is_late = due.fault && due.fault->verdict == Verdict::time_limit;
    for (Side& waiter : sides_) {
        if (&waiter == &due) {
            continue;
        }
        waiter.fault = waiter.player->check_limits();
        if (waiter.fault) {
            (is_late ? waiter : due).fault.reset();
        }
    }
    return std::ranges::any_of(sides_, [](const Side& each) { return each.fault.has_value(); });
}

std::optional<std::string> Table::end(Seat due, const std::vector<Payoff>& payoffs) {
    const bool has_fault = find_faults(side(due));
    std::optional<std::string> moves_to_repeat;
    if (side(due).fault && unanswered_ != nullptr) {
        if (const std::string late = (*unanswered_)(side(due).player->late_answer()).move; !late.empty()) {
            moves_to_repeat = with_separator(record_.steps.moves) + late;
        }
    } else if (has_fault) {
        moves_to_repeat = record_.steps.moves;
    }
    for (std::size_t seat = 0; seat < sides_.size(); ++seat) {
        const Side& own = sides_[seat];
        const Payoff payoff = has_fault ? Payoff{own.fault ? Value::loss : Value::win} : payoffs[seat];
        SeatRecord& record = record_.seats[seat];
        own.player->end(payoff.result, record.conduct.emplace());
        record.conduct->set_fault(own.fault, own.last_asked);
        record.result = payoff.result.value_or(Value::draw);
        record.score = payoff.score;
    }
    return moves_to_repeat;
}

}  // namespace arbiter
