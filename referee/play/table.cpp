#include "referee/play/table.hpp"

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {

Table::Table(const Players& players, Seating seating, GameRecord& record)
    : record_(record), has_secrets_(seating.has_secrets) {
    for (Player* player : players) {
        seating.seat = static_cast<Seat>(sides_.size());
        sides_.push_back({player});
        player->begin(seating);
    }
}

bool Table::ask(Seat seat, const View& view, const Check& check) {
    Player& player = *side(seat).player;
    last_asked_ = seat;
    side(seat).last_asked = record_.steps.size() + 1;
    for (const Side& other : sides_) {
        if (other.player != &player) {
            other.player->pause(player.needs_the_core());
        }
    }
    for (std::optional<std::string_view> answer = player.ask(view); answer;) {
        const Reading reading = check(*answer);
        if (reading.fault) {
            answer = player.object_to(*reading.fault);
        } else if (!reading.reply.empty()) {
            answer = player.reply(reading.reply);
        } else {
            record_.steps.add(seat, reading.move);
            for (const Side& each : sides_) {
                if (!has_secrets_ || each.player == &player) {
                    each.player->hear(seat, reading.move);
                }
            }
            return true;
        }
    }
    side(seat).unanswered = &check;
    return false;
}

void Table::note_moves_to_repeat(const Side& faulty) {
    if (faulty.unanswered == nullptr) {
        moves_to_repeat_ = record_.steps.moves;
        return;
    }
    const std::string late = (*faulty.unanswered)(faulty.player->late_answer()).move;
    moves_to_repeat_ =
        late.empty() ? std::nullopt : std::optional(with_separator(record_.steps.moves) + late);
}

const std::optional<Fault>& Table::fault_of(Seat seat) {
    Side& own = side(seat);
    if (!own.fault) {
        own.fault = own.player->check_limits();
        if (own.fault && own.fault->verdict == Verdict::time_limit) {
            note_moves_to_repeat(own);
        }
    }
    return own.fault;
}

// A waiting side's fault came first, unless the side that owes an answer ran out of time.
std::optional<std::string> Table::end(Seat due, std::vector<Payoff> payoffs) {
    Side& mover = side(due);
    Side& waiter = side(other(due));
    mover.fault = mover.player->check_limits();
    waiter.fault = waiter.player->check_limits();
    if (mover.fault && waiter.fault) {
        (mover.fault->verdict == Verdict::time_limit ? waiter : mover).fault.reset();
    }
    if (mover.fault || waiter.fault) {
        note_moves_to_repeat(mover.fault ? mover : waiter);
        payoffs =
            mapped(sides_, [](const Side& own) { return Payoff{own.fault ? Value::loss : Value::win}; });
    }
    return close(payoffs);
}

std::optional<std::string> Table::close(const std::vector<Payoff>& payoffs) {
    for (std::size_t seat = 0; seat < sides_.size(); ++seat) {
        const Side& own = sides_[seat];
        const Payoff& payoff = payoffs[seat];
        SeatRecord& record = record_.seats[seat];
        own.player->end(payoff.result, record.conduct.emplace());
        record.conduct->set_fault(own.fault, own.last_asked);
        record.result = own.fault ? Value::loss : payoff.result.value_or(Value::draw);
        record.score = payoff.score;
        record.luck_free = payoff.luck_free;
        record.measures = payoff.measures.empty() ? std::nullopt : std::optional(payoff.measures);
        record.outlasts_fault = payoff.outlasts_fault && own.fault ? std::optional(true) : std::nullopt;
    }
    return moves_to_repeat_;
}

Fault illegal_answer(std::string_view answer, const std::string& objection) {
    return {Verdict::illegal_move,
            {Code::illegal_long_move, {{"output", excerpt(answer)}, {"objection", objection}}}};
}

Fault fault_of_answer(std::string_view answer) {
    return answer == "resign" ? Fault{Verdict::quit, {Code::resigned}}
                              : Fault{Verdict::bad_output, {Code::not_a_move, {{"output", excerpt(answer)}}}};
}

}  // namespace arbiter
