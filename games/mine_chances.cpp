// The covered cells beside a digit are decided one by one. Layouts that leave the digits needing the same
// mines are counted together, by how many mines they have used. A pass back then weighs each by its ways to
// go on.

#include "games/mine_chances.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

namespace arbiter {
namespace {

constexpr std::size_t most_counts = 4'000'000;

class Frontier {
public:
    Frontier(const Minefield& field, std::string_view view) : digits_of_(field.cells()) {
        std::vector<std::vector<int>> cells_of;
        for (int cell = 0; cell < field.cells(); ++cell) {
            std::vector<int> covered;
            field.for_each_neighbour(cell, [&](int near) {
                if (view[cell] != '.' && view[near] == '.') {
                    covered.push_back(near);
                    digits_of_[near].push_back(needs_.size());
                }
            });
            if (!covered.empty() || view[cell] > '0') {
                needs_ += static_cast<char>(view[cell] - '0');
                cells_of.push_back(std::move(covered));
            }
        }
        put_in_order(cells_of);
    }

    const std::vector<int>& cells() const { return order_; }
    // How many mines each digit needs, at first.
    const std::string& needs() const { return needs_; }

    // Nothing where a digit could then not be met.
    std::optional<std::string> after(std::string needs, std::size_t step, int mine) const {
        for (const std::size_t digit : digits_of_[order_[step]]) {
            const int need = static_cast<unsigned char>(needs[digit]) - mine;
            if (need < 0 ||
                need > steps_of_[digit].end() - std::ranges::upper_bound(steps_of_[digit], step)) {
                return std::nullopt;
            }
            needs[digit] = static_cast<char>(need);
        }
        return needs;
    }

private:
    // Along the edge, so that few digits are half decided at a time.
    void put_in_order(const std::vector<std::vector<int>>& cells_of) {
        steps_of_.resize(cells_of.size());
        const auto rank = [&](std::size_t digit) {
            const std::size_t left = cells_of[digit].size() - steps_of_[digit].size();
            return std::tuple(left == 0, steps_of_[digit].empty(), left);
        };
        std::vector<bool> is_placed(digits_of_.size());
        for (std::size_t round = 0; round < cells_of.size(); ++round) {
            std::size_t next = 0;
            for (std::size_t digit = 1; digit < cells_of.size(); ++digit) {
                next = rank(digit) < rank(next) ? digit : next;
            }
            for (const int cell : cells_of[next]) {
                if (!is_placed[cell]) {
                    is_placed[cell] = true;
                    for (const std::size_t digit : digits_of_[cell]) {
                        steps_of_[digit].push_back(order_.size());
                    }
                    order_.push_back(cell);
                }
            }
        }
    }

    std::vector<std::vector<std::size_t>> digits_of_;  // by cell
    std::vector<std::vector<std::size_t>> steps_of_;   // by digit
    std::string needs_;
    std::vector<int> order_;
};

// The layouts of the cells so far that leave the same needs.
struct Layouts {
    std::vector<double> counts;       // by the mines used; the pass back leaves the ways to go on here
    std::array<int, 2> next{-1, -1};  // in the next step, without a mine and with one
};

// By step. The last has the one entry in which every digit is met. Empty if there is none, or too many.
std::vector<std::vector<Layouts>> count_forward(const Frontier& frontier, std::size_t mines) {
    std::vector<std::vector<Layouts>> steps{{{{1}}}};
    std::unordered_map<std::string, int> places{{frontier.needs(), 0}};
    std::size_t size = 0;
    for (std::size_t step = 0; step < frontier.cells().size() && size < most_counts; ++step) {
        std::vector<Layouts> made;
        for (const auto& [needs, place] : std::exchange(places, {})) {
            Layouts& from = steps.back()[place];
            for (const int mine : {0, 1}) {
                if (auto left = frontier.after(needs, step, mine)) {
                    from.next.at(mine) = places.try_emplace(std::move(*left), places.size()).first->second;
                    made.resize(places.size());
                    std::vector<double>& counts = made[from.next.at(mine)].counts;
                    counts.resize(std::min(step + 1, mines) + 1);
                    for (std::size_t used = 0; used < from.counts.size() && used + mine <= mines; ++used) {
                        counts[used + mine] += from.counts[used];
                    }
                    size += counts.size() + needs.size() / 8;
                }
            }
        }
        steps.push_back(std::move(made));
    }
    const bool is_met = size < most_counts && places.contains(std::string(frontier.needs().size(), '\0'));
    return is_met ? steps : decltype(steps)();
}

// The weights of the layouts without a mine in this step's cell, and with one.
std::array<double, 2> weigh_step(std::vector<Layouts>& step, const std::vector<Layouts>& later) {
    std::array<double, 2> weights{};
    for (Layouts& layouts : step) {
        for (std::size_t used = 0; used < layouts.counts.size(); ++used) {
            const double count = std::exchange(layouts.counts[used], 0);
            for (const int mine : {0, 1}) {
                if (const int next = layouts.next.at(mine);
                    next >= 0 && used + mine < later[next].counts.size()) {
                    layouts.counts[used] += later[next].counts[used + mine];
                    weights.at(mine) += count * later[next].counts[used + mine];
                }
            }
        }
    }
    return weights;
}

double ways_to_choose(int from, int count) {
    double ways = count >= 0 && count <= from ? 1 : 0;
    for (int chosen = 0; chosen < count && ways > 0; ++chosen) {
        ways = ways / (chosen + 1) * (from - chosen);
    }
    return ways;
}

}  // namespace

std::optional<std::vector<double>> mine_chances(const Minefield& field, std::string_view view) {
    std::vector<double> chances(field.cells());
    const auto covered = static_cast<int>(std::ranges::count(view, '.'));
    if (covered == field.cells()) {
        return chances;
    }
    const Frontier frontier(field, view);
    std::vector<std::vector<Layouts>> steps = count_forward(frontier, field.mines);
    if (steps.empty()) {
        return std::nullopt;
    }
    const int inner = covered - static_cast<int>(frontier.cells().size());
    std::array<double, 2> inner_weights{};
    for (int left = field.mines; double& count : steps.back().front().counts) {
        const double ways = ways_to_choose(inner, left);
        inner_weights[0] += count * ways * (inner > 0 ? inner - left : 1);
        inner_weights[1] += count * ways * left--;
        count = ways;
    }
    if (inner_weights[0] + inner_weights[1] == 0) {
        return std::nullopt;
    }
    const auto chance_of = [](std::array<double, 2> weights) {
        return weights[1] / (weights[0] + weights[1]);
    };
    for (int cell = 0; cell < field.cells(); ++cell) {
        chances[cell] = view[cell] == '.' ? chance_of(inner_weights) : 0;
    }
    for (std::size_t step = frontier.cells().size(); step-- > 0;) {
        chances[frontier.cells()[step]] = chance_of(weigh_step(steps[step], steps[step + 1]));
    }
    return chances;
}

}  // namespace arbiter
