// Fibonacci Nim. The first take is 1 to N - 1 chips, each later one is at most twice the take before it,
// and whoever takes the last chip wins.
//
// Write the pile as a sum of Fibonacci numbers, no two of them neighbours (its Zeckendorf sum). The mover
// wins exactly when the smallest of them may be taken (Whinihan, 1963).

#include <array>

#include "games/pile_game.hpp"

namespace arbiter {
namespace {

constexpr auto fibonacci_numbers = [] {
    std::array<std::int64_t, 30> numbers{1, 2};
    for (std::size_t i = 2; i < numbers.size(); ++i) {
        numbers[i] = numbers[i - 1] + numbers[i - 2];
    }
    return numbers;
}();
static_assert(fibonacci_numbers.back() >= largest_pile);

constexpr std::int64_t smallest_zeckendorf_term(std::int64_t count) {
    auto term = fibonacci_numbers.rbegin();
    for (; *term != count; ++term) {
        count -= *term < count ? *term : 0;
    }
    return *term;
}

// A table for small piles, since the reference opponent needs a term for every move.
constexpr auto small_terms = [] {
    std::array<std::int16_t, 2048> terms{};
    for (std::int64_t count = 1; count < std::ssize(terms); ++count) {
        terms[count] = static_cast<std::int16_t>(smallest_zeckendorf_term(count));
    }
    return terms;
}();

class FibonacciNim final : public PileGame {
public:
    explicit FibonacciNim(const RuleReader& rules) : PileGame(rules, "chip", Value::loss) {}

    Position start(std::optional<std::int64_t> n) const override {
        if (!n) {
            throw InputError("fibonacci-nim needs n, the size of the pile");
        }
        return start_with(*n, 2, *n > 0 ? *n - 1 : 0);
    }

private:
    std::int64_t most_after(Move take) const override { return 2 * take; }
    bool is_possible(Pile /*pile*/) const override { return true; }

    std::optional<Move> winning_take(Pile pile) const override {
        const Move take = pile.most == pile.count                ? pile.count
                          : pile.count < std::ssize(small_terms) ? small_terms[pile.count]
                                                                 : smallest_zeckendorf_term(pile.count);
        return take <= pile.most ? std::optional(take) : std::nullopt;
    }
};

}  // namespace

std::unique_ptr<Game> make_fibonacci_nim(RuleReader& rules) {
    return std::make_unique<FibonacciNim>(rules);
}

}  // namespace arbiter
