#include "referee/play/review.hpp"

#include <cmath>

#include "common/text.hpp"
#include "referee/play/turns.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

// For the walk back, and again for a mistake's margins.
constexpr std::int64_t review_work = usual_work / 160;

Parameters words_for(const Game& game, const Turn& turn, Move better) {
    return {{"where", game.describe_position(turn.position)},
            {"did", game.describe_move(turn.move).did},
            {"better", game.describe_move(better).doing}};
}

// For the side that makes the move; `best` means nothing.
std::optional<Solution> solve_after(const Game& game, const Turn& turn, Goal goal, std::int64_t& work) {
    const Position next = game.apply(turn.position, turn.move);
    const auto solution = next.outcome ? Solution{*next.outcome, 0, lead_of(game, next, next.mover)}
                                       : game.solve(next, goal, work);
    return !solution || next.mover == turn.position.mover
               ? solution
               : Solution{opposite(solution->value), 0,
                          solution->margin ? std::optional(-*solution->margin) : std::nullopt};
}

// The move turned `held` into `left`.
void blame_move(const Game& game, GameRecord& record, const Turn& turn, std::int64_t number, Solution held,
                Value left) {
    std::optional<double> left_margin;
    if (std::int64_t work = 2 * review_work; game.score(turn.position)) {
        held = game.solve(turn.position, Goal::margin, work).value_or(held);
        left_margin = solve_after(game, turn, Goal::margin, work).value_or(Solution()).margin;
    }
    Reason reason{held.value == Value::win ? Code::threw_away_win : Code::threw_away_draw,
                  words_for(game, turn, held.best)};
    reason.parameters["left"] = std::string(name_of(left));
    for (const auto& [name, margin] : {std::pair("held_by", held.margin), {"left_by", left_margin}}) {
        if (margin.value_or(0) != 0) {
            reason.parameters[name] = format_decimal(std::abs(*margin), 1);
        }
    }
    record.player().set_fault(Fault{Verdict::outplayed, reason}, number);
    record.player().mistake =
        Mistake{number, turn.position.text, game.format_move(turn.move), game.format_move(held.best)};
}

void estimate_mistake(const Game& game, GameRecord& record, const std::vector<Turn>& turns) {
    std::int64_t most = 0;
    for (std::int64_t number = 1; number <= std::ssize(turns); ++number) {
        const Turn& turn = turns[number - 1];
        const auto state = turn.position.mover == record.seat ? game.search_state(turn.position) : nullptr;
        if (const Regret regret = state ? regret_of(*state, turn.move) : Regret(); regret.amount > most) {
            most = regret.amount;
            for (auto& [name, words] : words_for(game, turn, regret.better)) {
                record.player().reason->parameters[name] = std::move(words);
            }
            record.player().reason->parameters["number"] = number;
            record.player().mistake = Mistake{number, turn.position.text, game.format_move(turn.move),
                                              game.format_move(regret.better), true};
        }
    }
}

}  // namespace

Parameters describe_mistake(const Game& game, const Position& position, Move move) {
    return words_for(game, {position, move}, game.best_move(position));
}

bool blame_mistake(const Game& game, GameRecord& record, bool strict) {
    const Value worth = value_for(game, game.parse_position(record.start), record.seat);
    std::int64_t number = 0;
    for (const Turn& turn : turns_of(game, record.start, record.steps.moves)) {
        ++number;
        if (const auto& [position, move] = turn; position.mover == record.seat) {
            if (const Value left = value_of_move(game, position, move);
                left < (strict ? game.value(position) : worth)) {
                blame_move(game, record, turn, number, {game.value(position), game.best_move(position)},
                           left);
                return true;
            }
        }
    }
    return false;
}

void judge_result(const Game& game, GameRecord& record, std::optional<Value> expected) {
    // A game that was thrown away stays so, whatever then goes wrong in the glue.
    if (record.player().verdict == Verdict::unsupported && !expected) {
        blame_mistake(game, record, false);
    }
    if (record.player().verdict != Verdict::pass) {
        return;
    }
    if (expected) {
        if (record.result() < *expected) {
            Reason reason{record.result() == Value::loss ? Code::lost : Code::only_drew,
                          {{"expected", std::string(name_of(*expected))}}};
            if (record.score()) {
                reason.parameters["score"] = describe_score(*record.score());
            }
            record.player().set_fault(Fault{Verdict::outplayed, reason});
        }
        return;
    }
    const Value worth = value_for(game, game.parse_position(record.start), record.seat);
    if (worth == Value::loss) {
        record.player().verdict = Verdict::excused;
    } else if (record.result() < worth && !blame_mistake(game, record, false)) {
        throw std::logic_error("a game fell short of its value without a mistake");
    }
}

void review(const Game& game, GameRecord& record) {
    std::vector<Turn> turns = turns_of(game, record.start, record.steps.moves);
    std::int64_t work = review_work;
    for (; !turns.empty(); turns.pop_back()) {
        const Turn& turn = turns.back();
        if (turn.position.mover != record.seat) {
            continue;
        }
        const std::optional<Solution> held = game.solve(turn.position, Goal::value, work);
        if (!held) {
            break;
        }
        if (held->value > record.result()) {
            // The player's next position was worth no more than the result, so a loss was left after a lost
            // game.
            work = review_work;
            const auto left = record.result() == Value::loss ? Solution{Value::loss}
                                                             : solve_after(game, turn, Goal::value, work);
            if (!left) {
                break;
            }
            blame_move(game, record, turn, std::ssize(turns), *held, left->value);
            return;
        }
        record.player().reason->parameters["too_late"] = std::ssize(turns);
    }
    estimate_mistake(game, record, turns);
}

}  // namespace arbiter
