#pragma once

#include <array>
#include <set>

#include "referee/proof/answers.hpp"

namespace arbiter {

// What the search found below a position.
struct Subtree {
    std::int64_t moves_to_failure = 0;  // both sides', up to and with the failing one; 0 if every line holds
    std::optional<Move> reply;  // the opponent's next: to the soonest failure, or on the costliest line
    Duration cpu{};             // of the costliest line
    Usage peak;                 // of any one answer
    double lines = 0;           // how many end below it; they can be beyond any integer
    bool is_whole = true;       // the program could be led to every position

    bool fails() const { return moves_to_failure > 0; }
};

// Follows the program's move and every reply, depth first. A line ends where the game does, or at a move
// that gives up what is needed, since a perfect opponent does the rest. Starts share their subtrees.
class Search {
public:
    Search(const Game& game, Answers& answers, bool strict)
        : game_(game), answers_(answers), strict_(strict) {}

    // The start must not be lost. Throws Exhausted.
    Subtree examine(const GameOrder& order);

    // The failing or costliest line of an examined start, and the position of the program's last turn in it.
    std::pair<Line, Position> line_of(const GameOrder& order, const Subtree& subtree);

    // Positions that were won and that the program only drew, where a draw was all that it needed.
    const std::set<std::string>& missed_wins() const { return missed_wins_; }

private:
    // A move of the program's and the replies to it, or only replies where the opponent moves first or again.
    struct Node {
        std::string key;            // the text of the position where the node begins
        bool is_programs;           // the program is to move there
        Position position;          // after the program's move, if there is one
        std::vector<Move> replies;  // none where the program moves again
        std::size_t next = 0;
        Subtree best;
    };

    using Subtrees = std::unordered_map<std::string, Subtree>;

    Subtrees& known(bool programs_turn, Value needed) {
        return subtrees_[programs_turn ? 0 : 1][strict_ || needed == Value::win ? 0 : 1];
    }
    std::optional<Subtree> enter(const Position& position, const Position& before, Value needed);
    Subtree leave(Value needed);

    const Game& game_;
    Answers& answers_;
    bool strict_;
    std::array<std::array<Subtrees, 2>, 2> subtrees_;
    std::set<std::string> missed_wins_;
    std::vector<Node> stack_;  // in place of recursion, since a line may be a million moves long
    Line line_;
};

}  // namespace arbiter
