#include "referee/play/game_loop.hpp"

#include <array>

#include "common/text.hpp"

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

}  // namespace

Attempt play_game(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves) {
    const Game& game = matchup.game;
    Position position = game.parse_position(order.start);
    GameRecord record = blank_record(order);
    std::array<Side, 2> sides{{{matchup.player, order.seat, record.player},
                               {matchup.opponent, other(order.seat), record.opponent.emplace()}}};
    const auto side_of = [&](Seat seat) -> Side& { return sides[seat == order.seat ? 0 : 1]; };
    for (Side& side : sides) {
        side.player.begin(position, side.seat, order.seed);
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
    std::optional<std::string> moves_to_repeat;
    if (const Side& asked = side_of(position.mover); position.outcome || made == most_moves || !asked.fault) {
        moves_to_repeat = sides[0].fault || sides[1].fault ? std::optional(record.moves) : std::nullopt;
    } else if (const auto late = asked.player.late_move(position)) {
        moves_to_repeat =
            record.moves + std::string(made > 0 ? 1 : 0, move_separator) + game.format_move(*late);
    }
    const auto result_of = [&](const Side& side) -> std::optional<Value> {
        return side.fault                        ? Value::loss
               : side_of(other(side.seat)).fault ? Value::win
                                                 : outcome_for(position, side.seat);
    };
    for (Side& side : sides) {
        side.player.end(result_of(side), side.seat == position.mover ? previous : std::nullopt, side.conduct);
        side.conduct.set_fault(side.fault, side.last_asked);
    }
    record.result = result_of(sides[0]).value_or(Value::draw);
    if (!sides[0].fault && !sides[1].fault) {
        record.score = score_for(game, position, order.seat);
    }
    return {std::move(record), std::move(moves_to_repeat)};
}

Parameters describe_mistake(const Game& game, const Position& position, Move move) {
    return {{"where", game.describe_position(position)},
            {"did", game.describe_move(move).did},
            {"better", game.describe_move(game.best_move(position)).doing}};
}

bool blame_mistake(const Game& game, GameRecord& record, bool strict) {
    Position position = game.parse_position(record.start);
    const Value worth = value_for(game, position, record.seat);
    std::int64_t number = 0;
    for (const std::string& text : split(record.moves, move_separator)) {
        ++number;
        const Move move = game.parse_move(text).value();
        Position next = game.apply(position, move);
        if (position.mover == record.seat) {
            if (const Value left = value_for(game, next, record.seat);
                left < (strict ? game.value(position) : worth)) {
                const Code code =
                    game.value(position) == Value::win ? Code::threw_away_win : Code::threw_away_draw;
                Reason reason{code, describe_mistake(game, position, move)};
                reason.parameters["left"] = std::string(name_of(left));
                record.player.set_fault(Fault{Verdict::outplayed, reason}, number);
                record.player.mistake =
                    Mistake{number, position.text, text, game.format_move(game.best_move(position))};
                return true;
            }
        }
        position = std::move(next);
    }
    return false;
}

void judge_result(const Game& game, GameRecord& record, std::optional<Value> expected) {
    if (record.player.verdict != Verdict::pass) {
        return;
    }
    if (expected) {
        if (record.result < *expected) {
            const Code code = record.result == Value::loss ? Code::lost : Code::only_drew;
            record.player.set_fault(
                Fault{Verdict::outplayed, {code, {{"expected", std::string(name_of(*expected))}}}});
        }
        return;
    }
    const Value worth = value_for(game, game.parse_position(record.start), record.seat);
    if (worth == Value::loss) {
        record.player.verdict = Verdict::excused;
    } else if (record.result < worth && !blame_mistake(game, record, false)) {
        throw std::logic_error("a game fell short of its value without a mistake");
    }
}

}  // namespace arbiter
