#pragma once

// Exact chances in Pig. Whoever holds adds to a score, so each pair of scores depends only on higher pairs
// and on itself with the other side to move.

#include <functional>
#include <vector>

namespace arbiter {

struct PigTurn {
    int own = 0;
    int other = 0;
    int total = 0;  // of this turn; with `own` it is below the goal
};

// The mover's chances under best play.
class PigSolution {
public:
    explicit PigSolution(int goal);

    double if_rolls(PigTurn turn) const;
    double if_holds(PigTurn turn) const { return 1 - worth({turn.other, turn.own + turn.total, 0}); }
    double worth(PigTurn turn) const;
    bool rolls(PigTurn turn) const { return turn.total == 0 || if_rolls(turn) > if_holds(turn); }

private:
    int goal_;
    std::vector<std::vector<double>> worths_;  // by the two scores, and then by the turn's total
};

// The chance that it rolls.
using PigHabit = std::function<double(PigTurn)>;

// That `own` wins against `other`. Each is asked once about each turn that it can meet.
double chance_in_pig(int goal, const PigHabit& own, const PigHabit& other, bool moves_first);

}  // namespace arbiter
