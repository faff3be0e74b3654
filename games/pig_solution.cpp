#include "games/pig_solution.hpp"

#include <array>
#include <cmath>

namespace arbiter {
namespace {

// A chance of winning, as `fixed + share * x`, where x is the chance after a 1 is rolled.
struct Line {
    double fixed = 0;
    double share = 0;

    double at(double after_one) const { return fixed + share * after_one; }
};

// Fills `lines`, by the turn's total. `choose` is given the total and the line for a roll.
void trace_turn(int room, std::vector<Line>& lines, const auto& choose) {
    lines.assign(room + 6, {1, 0});
    for (int total = room - 1; total >= 0; --total) {
        Line roll{0, 1};
        for (int die = 2; die <= 6; ++die) {
            roll.fixed += lines[total + die].fixed;
            roll.share += lines[total + die].share;
        }
        lines[total] = choose(total, Line{roll.fixed / 6, roll.share / 6});
    }
}

// The two sides' chances at the start of their turns, where each one's 1 begins the other's turn.
std::array<double, 2> meet(Line one, Line another) {
    const double first = one.at(1 - another.at(1)) / (1 - one.share * another.share);
    return {first, another.at(1 - first)};
}

// Calls `visit` on each pair of scores, the highest sums first.
void from_the_end(int goal, const auto& visit) {
    for (int sum = 2 * (goal - 1); sum >= 0; --sum) {
        for (int one = std::min(sum, goal - 1); one >= 0 && sum - one < goal; --one) {
            visit(one, sum - one);
        }
    }
}

// How two sides play each turn that can arise between them.
class Habits {
public:
    Habits(int goal, const std::array<const PigHabit*, 2>& sides)
        : goal_(goal), rolls_(std::size_t{2} * goal * goal) {
        std::vector<std::array<int, 3>> waiting{{0, 0, 0}};  // a side, its score and the other's
        while (!waiting.empty()) {
            const auto [side, own, other] = waiting.back();
            waiting.pop_back();
            std::vector<float>& rolls = rolls_[place(side, own, other)];
            if (!rolls.empty()) {
                continue;
            }
            rolls.resize(goal - own);
            std::vector<bool> is_reached(goal - own + 6);
            is_reached[0] = true;
            waiting.push_back({1 - side, other, own});
            for (int total = 0; total < goal - own; ++total) {
                if (!is_reached[total]) {
                    continue;
                }
                rolls[total] = static_cast<float>((*sides.at(side))({own, other, total}));
                if (rolls[total] > 0) {
                    std::fill_n(is_reached.begin() + total + 2, 5, true);
                }
                if (rolls[total] < 1) {
                    waiting.push_back({1 - side, other, own + total});
                }
            }
        }
    }

    std::size_t place(int side, int own, int other) const { return (side * goal_ + own) * goal_ + other; }
    // Empty where that turn cannot arise.
    const std::vector<float>& rolls(int side, int own, int other) const {
        return rolls_[place(side, own, other)];
    }

private:
    int goal_;
    std::vector<std::vector<float>> rolls_;
};

}  // namespace

// For each pair of scores, Newton's method: the best turns against a guess at the two chances give the next
// guess.
PigSolution::PigSolution(int goal) : goal_(goal), worths_(static_cast<std::size_t>(goal) * goal) {
    std::array<std::vector<Line>, 2> lines;
    from_the_end(goal, [&](int one, int another) {
        if (one < another) {
            return;
        }
        const std::array scores{one, another};
        std::array chances{0.5, 0.5};
        for (double change = 1; change > 1e-14;) {
            for (const int side : {0, 1}) {
                trace_turn(goal - scores.at(side), lines.at(side), [&](int total, Line roll) {
                    const double held =
                        total > 0 ? if_holds({scores.at(side), scores.at(1 - side), total}) : -1;
                    return roll.at(1 - chances.at(1 - side)) > held ? roll : Line{held, 0};
                });
            }
            const std::array next = meet(lines[0][0], lines[1][0]);
            change = std::abs(next[0] - chances[0]) + std::abs(next[1] - chances[1]);
            chances = next;
        }
        for (const int side : {0, 1}) {
            std::vector<double>& worths = worths_[scores.at(side) * goal + scores.at(1 - side)];
            worths.resize(goal - scores.at(side));
            for (std::size_t total = 0; total < worths.size(); ++total) {
                worths[total] = lines.at(side)[total].at(1 - chances.at(1 - side));
            }
        }
    });
}

double PigSolution::worth(PigTurn turn) const {
    return turn.own + turn.total >= goal_ ? 1 : worths_[turn.own * goal_ + turn.other][turn.total];
}

double PigSolution::if_rolls(PigTurn turn) const {
    double sum = 1 - worth({turn.other, turn.own, 0});
    for (int die = 2; die <= 6; ++die) {
        sum += worth({turn.own, turn.other, turn.total + die});
    }
    return sum / 6;
}

double chance_in_pig(int goal, const PigHabit& own, const PigHabit& other, bool moves_first) {
    const Habits habits(goal, moves_first ? std::array{&own, &other} : std::array{&other, &own});
    std::vector<double> chances(std::size_t{2} * goal * goal);
    std::array<std::vector<Line>, 2> lines;
    from_the_end(goal, [&](int firsts, int seconds) {
        const std::array scores{firsts, seconds};
        if (habits.rolls(0, firsts, seconds).empty()) {
            return;
        }
        for (const int side : {0, 1}) {
            const std::vector<float>& rolls = habits.rolls(side, scores.at(side), scores.at(1 - side));
            trace_turn(goal - scores.at(side), lines.at(side), [&](int total, Line roll) {
                const double held =
                    1 - chances[habits.place(1 - side, scores.at(1 - side), scores.at(side) + total)];
                return Line{rolls[total] * roll.fixed + (1 - rolls[total]) * held, rolls[total] * roll.share};
            });
        }
        const std::array met = meet(lines[0][0], lines[1][0]);
        chances[habits.place(0, firsts, seconds)] = met[0];
        chances[habits.place(1, seconds, firsts)] = met[1];
    });
    return moves_first ? chances[0] : 1 - chances[0];
}

}  // namespace arbiter
