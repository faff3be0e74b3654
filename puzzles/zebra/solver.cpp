#include <algorithm>
#include <bit>

#include "common/random.hpp"
#include "puzzles/zebra/zebra.hpp"

namespace arbiter::zebra {
namespace {

// For each item, bit h is set while it may be in house h.
using Domains = std::array<unsigned, items>;
constexpr unsigned any_house = 0b111110;

void apply_clue(const Clue& clue, Domains& domains) {
    unsigned& one = domains[clue.item];
    if (clue.relation == Relation::at) {
        one &= 1U << static_cast<unsigned>(clue.other);
        return;
    }
    unsigned& other = domains[clue.other];
    if (clue.relation == Relation::same) {
        one = other &= one;
    } else if (clue.relation == Relation::right_of) {
        one &= other << 1U;
        other &= one >> 1U;
    } else {
        one &= other << 1U | other >> 1U;
        other &= one << 1U | one >> 1U;
    }
}

// No two items of a group share a house, and a house that no other item can have goes to this one.
void apply_group(int item, Domains& domains) {
    unsigned others = 0;
    for (int other = item - item % houses; group_of(other) == group_of(item); ++other) {
        if (other != item) {
            domains[other] &= std::has_single_bit(domains[item]) ? ~domains[item] : any_house;
            others |= domains[other];
        }
    }
    if (others != any_house) {
        domains[item] &= ~others;
    }
}

void search(const Clues& clues, Domains domains, std::size_t most, std::vector<Assignment>& found) {
    for (Domains before{}; before != domains;) {
        before = domains;
        for (const Clue& clue : clues) {
            apply_clue(clue, domains);
        }
        for (int item = 0; item < items; ++item) {
            apply_group(item, domains);
        }
    }
    unsigned& tightest = *std::ranges::min_element(domains, {}, [](unsigned domain) {
        return std::has_single_bit(domain) ? items : std::popcount(domain);
    });
    if (std::has_single_bit(tightest)) {
        std::ranges::transform(domains, found.emplace_back().begin(), std::countr_zero<unsigned>);
        return;
    }
    for (unsigned left = tightest; left != 0 && found.size() < most; left &= left - 1) {
        tightest = left & -left;
        search(clues, domains, most, found);
    }
}

Clue true_clue(const Assignment& solution, Random& random) {
    // In about the classic puzzle's proportions.
    const Relation relation =
        random.pick<Relation>({Relation::same, Relation::same, Relation::same, Relation::same,
                               Relation::next_to, Relation::next_to, Relation::right_of, Relation::at});
    for (;;) {
        const auto item = static_cast<int>(random.below(items));
        const Clue clue{relation, item,
                        relation == Relation::at ? solution[item] : static_cast<int>(random.below(items))};
        if ((relation == Relation::at || clue.other != item) && holds(clue, solution)) {
            return clue;
        }
    }
}

}  // namespace

std::vector<Assignment> solve(const Clues& clues, std::size_t most) {
    Domains domains;
    domains.fill(any_house);
    std::vector<Assignment> found;
    search(clues, domains, most, found);
    return found;
}

Clues variant(std::uint64_t seed) {
    Random random(seed);
    Assignment solution{};
    for (int first = 0; first < items; first += houses) {
        std::vector<int> order{1, 2, 3, 4, 5};
        random.shuffle(order);
        std::ranges::copy(order, solution.begin() + first);
    }
    Clues clues;
    while (solve(clues, 2).size() > 1) {
        clues.push_back(true_clue(solution, random));
    }
    for (auto place = std::ssize(clues) - 1; place >= 0; --place) {
        Clues fewer = clues;
        fewer.erase(fewer.begin() + place);
        if (solve(fewer, 2).size() == 1) {
            clues = std::move(fewer);
        }
    }
    return clues;
}

}  // namespace arbiter::zebra
