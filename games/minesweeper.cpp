// Minesweeper. The first cell opened is safe, and opening a 0 opens its neighbours.

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text.hpp"
#include "games/built_in_game.hpp"
#include "games/engine.hpp"
#include "games/mine_chances.hpp"

namespace arbiter {
namespace {

std::string move_to(const Minefield& field, int cell) {
    return fmt::format(FMT_COMPILE("{} {}"), cell / field.columns + 1, cell % field.columns + 1);
}

std::string words_for(const Minefield& field, int cell) {
    return fmt::format("row {}, column {}", cell / field.columns + 1, cell % field.columns + 1);
}

// Among equals, one with few covered neighbours is the likeliest to be a 0.
int safest_cell(const Minefield& field, std::string_view view, const std::vector<double>& chances) {
    std::tuple<double, int, int> best{2, 0, 0};
    for (int cell = 0; cell < field.cells(); ++cell) {
        if (view[cell] == '.') {
            int covered = 0;
            field.for_each_neighbour(cell,
                                     [&](int near) { covered += view[near] == '.' && chances[near] < 1; });
            best = std::min(best, {std::ceil(chances[cell] * 1e9) / 1e9, covered, cell});
        }
    }
    return std::get<2>(best);
}

class MinesweeperEpisode final : public Episode {
public:
    MinesweeperEpisode(const Minefield& field, std::uint64_t seed)
        : field_(field), seed_(seed), view_(field.cells(), '.') {}

    std::optional<Seat> mover() const override {
        return has_lost_ || opened_ == field_.cells() - field_.mines ? std::nullopt
                                                                     : std::optional(Seat::first);
    }
    std::string view() const override { return view_; }

    Answer read(std::string_view text) const override {
        const auto square = square_in(text);
        if (!square) {
            return {};
        }
        const auto [row, column] = *square;
        if (row < 1 || row > field_.rows || column < 1 || column > field_.columns) {
            return {.objection = fmt::format("the rows are 1 to {}, and the columns 1 to {}", field_.rows,
                                             field_.columns)};
        }
        return view_[cell_at(*square)] == '.' ? Answer{move_to(field_, cell_at(*square))}
                                              : Answer{.objection = "that cell is open already"};
    }

    void play(std::string_view move) override {
        last_ = cell_at(square_in(move).value());
        if (++moves_ == 1) {
            lay_mines();
        }
        has_lost_ = is_mine_[last_];
        for (std::vector waiting{last_}; !has_lost_ && !waiting.empty();) {
            const int cell = waiting.back();
            waiting.pop_back();
            if (view_[cell] == '.') {
                ++opened_;
                view_[cell] = '0';
                field_.for_each_neighbour(cell, [&](int near) { view_[cell] += is_mine_[near] ? 1 : 0; });
                if (view_[cell] == '0') {
                    field_.for_each_neighbour(cell, [&](int near) { waiting.push_back(near); });
                }
            }
        }
    }

    void forfeit(Seat /*seat*/) override { has_lost_ = true; }

    std::vector<Payoff> payoffs() const override {
        return {{has_lost_ ? Value::loss : Value::win, has_lost_ ? 0 : 1, {}, {{"opened", opened_}}}};
    }

    // The safest guess need not be the best, so no guess is blamed while no cell is sure to be safe.
    std::optional<LossCause> explain_loss(Seat /*seat*/) const override {
        const auto chances = mine_chances(field_, view_);
        if (!chances) {
            return std::nullopt;
        }
        const int safest = safest_cell(field_, view_, *chances);
        const double own = (*chances)[last_];
        const double least = (*chances)[safest];
        const auto mistake = [&](const std::string& cause, const std::string& words) {
            return LossCause{
                cause, words, moves_, view_, move_to(field_, last_), move_to(field_, safest), own - least};
        };
        const std::string risk =
            fmt::format("{} had a mine {} times in a hundred", words_for(field_, last_), in_a_hundred(own));
        if (own == 1) {
            return mistake(
                "opened a cell that was sure to hold a mine",
                fmt::format("{} was sure to hold a mine{}", words_for(field_, last_),
                            least > 0 ? "" : ", and " + words_for(field_, safest) + " was sure to be safe"));
        }
        if (least == 0) {
            return mistake("guessed where a cell was sure to be safe",
                           words_for(field_, safest) + " was sure to be safe, and you guessed: " + risk);
        }
        return LossCause{
            "met a mine where it had to guess",
            fmt::format("every covered cell might have held a mine, so you had to guess: {}{}", risk,
                        own - least < 0.01
                            ? ", and none had one less often"
                            : ", and " + words_for(field_, safest) + " only " + in_a_hundred(least)),
            moves_};
    }

    std::vector<std::string> frame() const override {
        std::vector<std::string> cells;
        for (int cell = 0; cell < field_.cells(); ++cell) {
            const bool shows_mine = !mover() && moves_ > 0 && is_mine_[cell];
            cells.emplace_back(1, !shows_mine ? view_[cell] : cell == last_ ? 'X' : '*');
        }
        return cells;
    }

    std::string describe_last_move() const override {
        return "opened " + words_for(field_, last_) + (is_mine_[last_] ? ", which held a mine" : "");
    }

private:
    static std::optional<std::pair<Move, Move>> square_in(std::string_view text) {
        const std::size_t gap = std::min(text.find_first_of(" \t"), text.size());
        const std::optional<Move> row = parse_any_integer(text.substr(0, gap));
        const std::optional<Move> column = parse_any_integer(trim(text.substr(gap)));
        return row && column ? std::optional(std::pair(*row, *column)) : std::nullopt;
    }

    int cell_at(std::pair<Move, Move> square) const {
        return static_cast<int>((square.first - 1) * field_.columns + square.second - 1);
    }

    // In one order for the seed, so two first moves change at most one mine.
    void lay_mines() {
        std::vector<int> cells(field_.cells());
        std::iota(cells.begin(), cells.end(), 0);
        chance_at(seed_, {0}).shuffle(cells);
        std::erase(cells, last_);
        is_mine_.resize(field_.cells());
        for (int mine = 0; mine < field_.mines; ++mine) {
            is_mine_[cells[mine]] = true;
        }
    }

    Minefield field_;
    std::uint64_t seed_;
    std::string view_;
    std::vector<bool> is_mine_;
    int opened_ = 0;
    int last_ = 0;
    std::int64_t moves_ = 0;
    bool has_lost_ = false;
};

class Minesweeper final : public Engine {
public:
    Minesweeper(const Minefield& field, const RuleReader& rules)
        : Engine(rules, {.measures = {{"opened", 0}},
                         .strategies = {"safest"},
                         .columns = field.columns,
                         .names_cells = true}),
          field_(field) {}

    std::unique_ptr<Episode> begin(std::uint64_t seed) const override {
        return std::make_unique<MinesweeperEpisode>(field_, seed);
    }

    std::vector<std::string> legal_moves(std::string_view view) const override {
        check(view);
        std::vector<std::string> moves;
        for (int cell = 0; cell < field_.cells(); ++cell) {
            if (view[cell] == '.') {
                moves.push_back(move_to(field_, cell));
            }
        }
        return moves;
    }

    std::pair<std::string, std::vector<std::pair<std::string, double>>> chances(
        std::string_view view) const override {
        check(view);
        const auto all = mine_chances(field_, view);
        if (!all) {
            throw InputError("no layout of the mines fits {}, or too many do to count", excerpt(view));
        }
        std::vector<std::pair<std::string, double>> covered;
        for (int cell = 0; cell < field_.cells(); ++cell) {
            if (view[cell] == '.') {
                covered.emplace_back(move_to(field_, cell), (*all)[cell]);
            }
        }
        return {"mine", covered};
    }

    Policy strategy(std::string_view name, std::optional<std::int64_t> number) const override {
        if (name != "safest" || number) {
            return {};
        }
        return [this](std::string_view view, Random& /*random*/) {
            check(view);
            const auto all = mine_chances(field_, view);
            return move_to(field_, safest_cell(field_, view, all.value_or(std::vector(view.size(), 0.5))));
        };
    }

private:
    void check(std::string_view view) const {
        if (std::ssize(view) != field_.cells() || view.find_first_not_of(".012345678") != std::string::npos ||
            std::ranges::count(view, '.') <= field_.mines) {
            refuse_view(view);
        }
    }

    Minefield field_;
};

}  // namespace

std::unique_ptr<Engine> make_minesweeper(RuleReader& rules) {
    // With more cells, the counts of layouts would not fit a double.
    constexpr int longest_side = 30;
    Minefield field{static_cast<int>(rules.integer("rows", 8, 1, longest_side)),
                    static_cast<int>(rules.integer("columns", 8, 2, longest_side))};
    field.mines = static_cast<int>(rules.integer("mines", 10, 1, field.cells() - 1));
    return std::make_unique<Minesweeper>(field, rules);
}

}  // namespace arbiter
