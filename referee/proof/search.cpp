#include "referee/proof/search.hpp"

namespace arbiter {
namespace {

void merge_reply(Subtree& best, Move reply, const Subtree& found) {
    const std::int64_t moves = found.moves_to_failure + 1;
    if (found.fails() ? !best.fails() || moves < best.moves_to_failure
                      : !best.fails() && (!best.reply || found.cpu > best.cpu)) {
        best.moves_to_failure = found.fails() ? moves : 0;
        best.reply = reply;
        best.cpu = found.cpu;
    }
    best.peak = highest_of(best.peak, found.peak);
    best.lines += found.lines;
    best.is_whole = best.is_whole && found.is_whole;
}

}  // namespace

// Pushes nodes until the opponent is to move, and returns nothing; or until a subtree is known at once.
std::optional<Subtree> Search::enter(const Position& position, const Position& before, Value needed) {
    if (position.outcome) {
        return Subtree{.lines = 1};
    }
    const Seat seat = line_.order.seat;
    Subtrees& subtrees = known(position.mover == seat, needed);
    // A start of the opponent's is searched anew, since a time-out may have cut its last search short.
    if (const auto found = subtrees.find(position.text);
        found != subtrees.end() && (position.mover == seat || !stack_.empty())) {
        return found->second;
    }
    if (position.mover != seat) {
        stack_.push_back({position.text, false, position, game_.legal_moves(position)});
        return std::nullopt;
    }
    const Value worth = game_.value(position);
    const auto fails = [&](const Answer& one) {
        return one.fault ||
               (one.move && value_of_move(game_, position, *one.move) < (strict_ ? worth : needed));
    };
    const Answer& answer = answers_.at({position, before, line_}, fails);
    if (const bool has_failed = fails(answer); has_failed || !answer.move) {
        return subtrees[position.text] = {.moves_to_failure = has_failed ? 1 : 0,
                                          .cpu = answer.usage.cpu,
                                          .peak = answer.usage,
                                          .lines = 1,
                                          .is_whole = has_failed};
    }
    Position next = game_.apply(position, *answer.move);
    if (value_for(game_, next, seat) < worth) {
        missed_wins_.insert(position.text);
    }
    line_.moves.push_back(*answer.move);
    if (next.mover == seat) {
        stack_.push_back({position.text, true, next});
        return enter(next, position, needed);
    }
    std::vector<Move> replies = game_.legal_moves(next);
    stack_.push_back({position.text, true, std::move(next), std::move(replies)});
    return std::nullopt;
}

Subtree Search::leave(Value needed) {
    const Node node = std::move(stack_.back());
    stack_.pop_back();
    Subtree subtree = node.best;
    subtree.lines = std::max(subtree.lines, 1.0);  // the program's move may have ended the game
    if (node.is_programs) {
        line_.moves.pop_back();
        const Usage& usage = answers_.known(node.key).usage;
        subtree.moves_to_failure += subtree.fails() ? 1 : 0;
        subtree.cpu += usage.cpu;
        subtree.peak = highest_of(subtree.peak, usage);
    }
    return known(node.is_programs, needed)[node.key] = subtree;
}

Subtree Search::examine(const GameOrder& order) {
    const Position start = game_.parse_position(order.start);
    const Value needed = value_for(game_, start, order.seat);
    const std::int64_t timeouts_before = answers_.timeouts();
    line_ = {order};
    stack_.clear();
    std::optional<Subtree> found = enter(start, start, needed);
    while (!stack_.empty()) {
        Node& node = stack_.back();
        if (found && node.position.mover == order.seat) {
            node.best = *found;
        } else if (found) {
            merge_reply(node.best, line_.moves.back(), *found);
            line_.moves.pop_back();
        }
        // Looking for a sooner failure is not worth further time-outs.
        const bool timed_out = node.best.fails() && answers_.timeouts() > timeouts_before;
        if (node.next == node.replies.size() || timed_out) {
            found = leave(needed);
        } else {
            line_.moves.push_back(node.replies[node.next++]);
            found = enter(game_.apply(node.position, line_.moves.back()), node.position, needed);
        }
    }
    return *found;
}

std::pair<Line, Position> Search::line_of(const GameOrder& order, const Subtree& subtree) {
    Position position = game_.parse_position(order.start);
    const Value needed = value_for(game_, position, order.seat);
    Line line{order};
    Position last_turn = position;
    const Subtree* here = &subtree;
    for (bool was_programs = true; !position.outcome;) {
        const bool is_programs = position.mover == order.seat;
        if (is_programs || !was_programs) {
            here = &known(is_programs, needed).at(position.text);
        }
        last_turn = is_programs ? position : last_turn;
        const std::optional<Move> move = is_programs ? answers_.known(position.text).move : here->reply;
        if (move) {
            line.moves.push_back(*move);
        }
        if (!move || (is_programs && here->moves_to_failure == 1)) {
            break;
        }
        position = game_.apply(position, *move);
        was_programs = is_programs;
    }
    return {line, last_turn};
}

}  // namespace arbiter
