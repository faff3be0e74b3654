#include "referee/play/game_loop.hpp"

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/play/turns.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// Seats are named from the start, so the side that moves there is `first`.
Steps lead_in_steps(const Game& game, const std::string& moves) {
    Steps steps;
    if (!moves.empty()) {
        const std::vector<Turn> turns = turns_of(game, game.start(std::nullopt).text, moves);
        const Seat first = game.apply(turns.back().position, turns.back().move).mover;
        for (const auto& [position, move] : turns) {
            steps.add(position.mover == first ? Seat::first : Seat::second, game.format_move(move));
        }
    }
    return steps;
}

Payoff payoff_for(const Game& game, const Position& position, Seat seat) {
    const std::optional<Score> score = score_for(game, position, seat);
    return {outcome_for(position, seat), score ? std::optional(score->own) : std::nullopt};
}

// Returns the moves that a second try must repeat, if there may be one.
std::optional<std::string> play_into(GameRecord& record, Position& position, const Matchup& matchup,
                                     const GameOrder& order, std::int64_t most_moves, const Asking& asking) {
    const Game& game = matchup.game;
    const std::string rules = rules_line(game.rules());
    const std::string name(game.name());
    Players players = matchup.players();
    std::swap(players[0], players[static_cast<std::size_t>(order.seat)]);
    Table table(players,
                {.game = name,
                 .rules = rules,
                 .start = position.text,
                 .seed = order.seed,
                 .lead_in = [&] { return lead_in_steps(game, order.lead_in); }},
                record);
    if (!asking.preface.empty()) {
        table.tell(order.seat, asking.preface);
    }
    Move move = 0;
    const Check check = [&](std::string_view answer) { return asking.read(game, position, answer, move); };
    View view{.verb = asking.verb, .legal = [&] {
                  return mapped(game.legal_moves(position),
                                [&](Move legal) { return game.format_move(legal); });
              }};
    view.picture = [&] { return game.draw(position); };
    // A search's answer is more than a move.
    view.can_stand_in = [&](std::string_view published) {
        Move unused = 0;
        return asking.verb == Asking().verb && !read_move(game, position, published, unused).fault;
    };
    while (!position.outcome && record.steps.size() != most_moves) {
        if (view.text = position.text; !table.ask(position.mover, view, check)) {
            break;
        }
        if (matchup.on_move) {
            matchup.on_move(position.mover, position, move);
        }
        position = game.apply(position, move);
    }
    return table.end(position.mover,
                     {payoff_for(game, position, Seat::first), payoff_for(game, position, Seat::second)});
}

}  // namespace

Reading read_move(const Game& game, const Position& position, std::string_view answer, Move& move) {
    const std::optional<Move> parsed = game.parse_move(answer);
    if (!parsed) {
        return {.fault = fault_of_answer(answer)};
    }
    const std::optional<std::string> objection = game.objection(position, *parsed);
    if (!objection) {
        return {game.format_move(move = *parsed)};
    }
    // A number too long to hold is shown as it was written.
    return {.fault = answer.size() > 9
                         ? illegal_answer(answer, *objection)
                         : Fault{Verdict::illegal_move,
                                 {Code::illegal_move,
                                  {{"did", game.describe_move(*parsed).did}, {"objection", *objection}}}}};
}

Try play_game(const Matchup& matchup, const GameOrder& order, std::int64_t most_moves, const Asking& asking) {
    Position position = matchup.game.parse_position(order.start);
    Try played{blank_record(order)};
    try {
        played.moves_to_repeat = play_into(played.record, position, matchup, order, most_moves, asking);
    } catch (const Terminated&) {
        throw;
    } catch (const std::exception& error) {
        throw BrokenGame(error.what(), with_separator(played.record.steps.moves),
                         position.mover == order.seat ? 0 : 1);
    }
    return played;
}

}  // namespace arbiter
