#include "referee/play/game_loop.hpp"

#include <array>

#include "common/text.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

struct Side {
    Player& player;
    Seat seat;
    Conduct& conduct;
    std::optional<Fault> fault;
    std::int64_t last_asked = 0;
};

// Only one side is blamed. If both have a fault, the waiting side's came first, unless the side that owes
// an answer ran out of time.
void find_fault(Side& mover, Side& waiter) {
    mover.fault = mover.player.check_limits();
    waiter.fault = waiter.player.check_limits();
    if (mover.fault && waiter.fault) {
        (mover.fault->verdict == Verdict::time_limit ? waiter : mover).fault.reset();
    }
}

std::optional<Value> result_of(const Side& side, const Side& opponent, const Position& position) {
    return side.fault ? Value::loss : opponent.fault ? Value::win : outcome_for(position, side.seat);
}

std::optional<std::string> with_late_move(const Game& game, const std::string& moves,
                                          std::optional<Move> late) {
    if (!late) {
        return std::nullopt;
    }
    return with_separator(moves) + game.format_move(*late);
}

// Returns the moves that a second try must repeat, if there may be one.
std::optional<std::string> play_into(GameRecord& record, Position& position, const Matchup& matchup,
                                     const GameOrder& order, std::int64_t most_moves) {
    const Game& game = matchup.game;
    std::array<Side, 2> sides{{{matchup.player, order.seat, record.player},
                               {matchup.opponent, other(order.seat), record.opponent.emplace()}}};
    const auto side_of = [&](Seat seat) -> Side& { return sides[seat == order.seat ? 0 : 1]; };
    for (Side& side : sides) {
        side.player.begin(position, side.seat, order.seed);
        side.player.hear_lead_in(order.lead_in);
    }

    std::optional<Move> previous;  // the other side's move that led to `position`
    std::int64_t made = 0;
    for (; !position.outcome && made != most_moves; ++made) {
        Side& mover = side_of(position.mover);
        const bool is_extra_turn = made > 0 && mover.last_asked == made;
        mover.last_asked = made + 1;
        side_of(other(mover.seat)).player.pause(mover.player.needs_the_core());
        if (previous = mover.player.ask(position, previous); !previous) {
            break;
        }
        if (matchup.on_move) {
            matchup.on_move(mover.seat, position, *previous);
        }
        for (Side& side : sides) {
            side.player.hear(mover.seat, *previous);
        }
        if (made > 0) {
            record.moves += move_separator;
        }
        record.moves += game.format_move(*previous);
        if (is_extra_turn) {
            record.extra_turns.push_back(made + 1);
        }
        position = game.apply(position, *previous);
        previous = position.mover == mover.seat ? std::nullopt : previous;
    }

    find_fault(side_of(position.mover), side_of(other(position.mover)));
    const Side& asked = side_of(position.mover);
    std::optional<std::string> moves_to_repeat;
    if (asked.fault && !position.outcome && made != most_moves) {
        moves_to_repeat = with_late_move(game, record.moves, asked.player.late_move(position));
    } else if (sides[0].fault || sides[1].fault) {
        moves_to_repeat = record.moves;
    }
    for (Side& side : sides) {
        side.player.end(result_of(side, side_of(other(side.seat)), position),
                        side.seat == position.mover ? previous : std::nullopt, side.conduct);
        side.conduct.set_fault(side.fault, side.last_asked);
    }
    record.result = result_of(sides[0], sides[1], position).value_or(Value::draw);
    if (!sides[0].fault && !sides[1].fault) {
        record.score = score_for(game, position, order.seat);
    }
    return moves_to_repeat;
}

}  // namespace

Attempt play_game(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves) {
    Position position = matchup.game.parse_position(order.start);
    Attempt attempt{blank_record(order)};
    try {
        attempt.moves_to_repeat = play_into(attempt.record, position, matchup, order, most_moves);
    } catch (const Terminated&) {
        throw;
    } catch (const std::exception& error) {
        throw BrokenGame(error.what(), with_separator(attempt.record.moves),
                         position.mover == order.seat ? 0 : 1);
    }
    return attempt;
}

}  // namespace arbiter
