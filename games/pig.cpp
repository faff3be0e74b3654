// Pig: roll a die as often as you dare. A 1 loses the turn's total, and holding banks it.

#include <fmt/compile.h>

#include "common/text.hpp"
#include "games/engine.hpp"
#include "games/pig_solution.hpp"

namespace arbiter {
namespace {

// A smaller loss is no mistake worth a word.
constexpr double least_pig_mistake = 0.0005;

const PigSolution& solution_to(int goal) {
    static std::map<int, PigSolution> solutions;
    return solutions.try_emplace(goal, goal).first->second;
}

std::string text_of(PigTurn turn) {
    return fmt::format(FMT_COMPILE("{} {} {}"), turn.own, turn.other, turn.total);
}

class PigEpisode final : public Episode {
public:
    PigEpisode(int goal, std::uint64_t seed)
        : goal_(goal), seed_(seed), solution_(solution_to(goal)), luck_free_(solution_.worth({})) {}

    std::optional<Seat> mover() const override {
        return has_lost_[0] || has_lost_[1] ? std::nullopt : std::optional(static_cast<Seat>(side_));
    }
    std::string view() const override { return text_of(turn()); }

    Answer read(std::string_view text) const override {
        const std::string move = lower_case(text);
        if (move == "hold" && total_ == 0) {
            return {.objection = "a turn begins with a roll"};
        }
        return {move == "roll" || move == "hold" ? move : ""};
    }

    void play(std::string_view move) override {
        const bool rolls = move == "roll";
        ++moves_;
        charge_for(rolls);
        die_ = rolls ? 1 + static_cast<int>(chance_at(seed_, {side_, turns_ / 2, rolls_++}).below(6)) : 0;
        last_total_ = total_;
        total_ = die_ == 1 ? 0 : total_ + die_;
        if (die_ <= 1 || scores_.at(side_) + total_ >= goal_) {
            scores_.at(side_) += std::exchange(total_, 0);
            has_lost_.at(1 - side_) = scores_.at(side_) >= goal_;
            side_ = 1 - side_;
            ++turns_;
            rolls_ = 0;
        }
    }

    // It gives up all the chance that it had.
    void forfeit(Seat seat) override {
        const double firsts = !mover()     ? static_cast<double>(has_lost_[1])
                              : side_ == 0 ? solution_.worth(turn())
                                           : 1 - solution_.worth(turn());
        luck_free_ += number_of(seat) - firsts;
        has_forfeited_.at(number_of(seat)) = true;
        has_lost_ = has_forfeited_;
    }

    std::vector<Payoff> payoffs() const override {
        const auto payoff = [&](int side, double luck_free) {
            return Payoff{has_lost_.at(side) ? Value::loss : Value::win,
                          has_lost_.at(side) ? 0 : 1,
                          has_lost_[0] && has_lost_[1] ? 0 : luck_free,
                          {{"points", scores_.at(side)}}};
        };
        return {payoff(0, luck_free_), payoff(1, 1 - luck_free_)};
    }

    std::optional<LossCause> explain_loss(Seat seat) const override {
        const auto& [cost, number, turn] = worst_.at(number_of(seat));
        if (cost < least_pig_mistake) {
            return LossCause{"lost by bad luck",
                             "no move of yours lowered your chance; the dice lost this game"};
        }
        const bool should_roll = solution_.rolls(turn);
        return LossCause{
            should_roll ? "held where rolling was better" : "rolled where holding was better",
            fmt::format(
                "with {} against {}, {} at {} here cost {} point{} in a hundred: rolling wins {}%, and "
                "holding {}%",
                turn.own, turn.other, should_roll ? "holding" : "rolling", turn.total, in_a_hundred(cost),
                in_a_hundred(cost) == "1" ? "" : "s", format_decimal(100 * solution_.if_rolls(turn), 1),
                format_decimal(100 * solution_.if_holds(turn), 1)),
            number,
            text_of(turn),
            should_roll ? "hold" : "roll",
            should_roll ? "roll" : "hold",
            cost};
    }

    std::vector<std::string> frame() const override {
        constexpr int width = 25;
        const auto line = [&](int side) {
            const int total = side == side_ ? total_ : 0;
            const int banked = std::min(scores_.at(side) * width / goal_, width);
            std::string bar(banked, '#');
            bar.resize(std::min((scores_.at(side) + total) * width / goal_, width), '+');
            return fmt::format("{:<6} [{:<{}}] {}{}", name_of(static_cast<Seat>(side)), bar, width,
                               scores_.at(side), total > 0 ? fmt::format(" + {}", total) : "");
        };
        return {line(0), line(1)};
    }

    std::string describe_last_move() const override {
        return die_ == 0                      ? fmt::format("held at {}", last_total_)
               : die_ == 1 && last_total_ > 0 ? fmt::format("rolled a 1, and lost {}", last_total_)
                                              : fmt::format("rolled a {}", die_);
    }

private:
    struct Slip {
        double cost = 0;
        std::int64_t move_number = 0;
        PigTurn turn;
    };

    PigTurn turn() const { return {scores_.at(side_), scores_.at(1 - side_), total_}; }

    void charge_for(bool rolls) {
        const double gain = total_ == 0 ? 1 : solution_.if_rolls(turn()) - solution_.if_holds(turn());
        const double cost = std::max(rolls ? -gain : gain, 0.0);
        luck_free_ += side_ == 0 ? -cost : cost;
        if (cost > worst_.at(side_).cost) {
            worst_.at(side_) = {cost, moves_, turn()};
        }
    }

    int goal_;
    std::uint64_t seed_;
    const PigSolution& solution_;
    double luck_free_;  // the first seat's
    std::array<int, 2> scores_{};
    std::array<bool, 2> has_lost_{};
    std::array<bool, 2> has_forfeited_{};
    std::array<Slip, 2> worst_{};
    int side_ = 0;
    int total_ = 0;
    int turns_ = 0;
    int rolls_ = 0;  // in this turn
    std::int64_t moves_ = 0;
    int die_ = 0;  // of the last move, or 0 if it held
    int last_total_ = 0;
};

class Pig final : public Engine {
public:
    Pig(int goal, const RuleReader& rules)
        : Engine(rules, {.seats = 2,
                         .is_zero_sum = true,
                         .is_solved = true,
                         .measures = {{"points", 0}},
                         .strategies = {"optimal", "hold-at:20"}}),
          goal_(goal) {}

    std::unique_ptr<Episode> begin(std::uint64_t seed) const override {
        return std::make_unique<PigEpisode>(goal_, seed);
    }

    std::vector<std::string> legal_moves(std::string_view view) const override {
        return turn_in(view).total > 0 ? std::vector<std::string>{"roll", "hold"}
                                       : std::vector<std::string>{"roll"};
    }

    std::pair<std::string, std::vector<std::pair<std::string, double>>> chances(
        std::string_view view) const override {
        const PigTurn turn = turn_in(view);
        std::vector<std::pair<std::string, double>> worths{{"roll", solution_to(goal_).if_rolls(turn)}};
        if (turn.total > 0) {
            worths.emplace_back("hold", solution_to(goal_).if_holds(turn));
        }
        return {"win", worths};
    }

    Policy strategy(std::string_view name, std::optional<std::int64_t> number) const override {
        if (name == "optimal" ? number.has_value() : name != "hold-at" || number < 1) {
            return {};
        }
        return
            [this, rolls = habit_named(name, number.value_or(0))](std::string_view view, Random& /*random*/) {
                return rolls(turn_in(view)) > 0 ? "roll" : "hold";
            };
    }

    double exact_chance(Seat seat, const Side& own, const std::string& opponent) const override {
        return chance_in_pig(goal_, habit_of(own), habit_of(opponent), seat == Seat::first);
    }

private:
    PigTurn turn_in(std::string_view view) const {
        const std::vector<int> numbers = numbers_in(view, 3, goal_ - 1);
        if (numbers[0] + numbers[2] >= goal_) {
            refuse_view(view);
        }
        return {numbers[0], numbers[1], numbers[2]};
    }

    PigHabit habit_named(std::string_view name, std::int64_t number) const {
        if (name == "optimal") {
            return [&solution = solution_to(goal_)](PigTurn turn) { return solution.rolls(turn); };
        }
        const double beyond = name == "random" ? 0.5 : name == "first-legal" ? 1 : 0;
        return [=](PigTurn turn) { return turn.total == 0 || turn.total < number ? 1 : beyond; };
    }

    PigHabit habit_of(const Side& side) const {
        if (const auto* name = std::get_if<std::string>(&side)) {
            const std::size_t colon = name->find(':');
            return habit_named(name->substr(0, colon), parse_integer(name->substr(colon + 1)).value_or(0));
        }
        return [ask = std::get<1>(side)](PigTurn turn) { return ask(text_of(turn)) == "roll"; };
    }

    int goal_;
};

}  // namespace

std::unique_ptr<Engine> make_pig(RuleReader& rules) {
    const auto goal = static_cast<int>(rules.integer("goal", 100, 2, 200));
    return std::make_unique<Pig>(goal, rules);
}

}  // namespace arbiter
