// Nim with several heaps. A move takes any number of coins, at least one, from one heap; `last_coin` says
// whether taking the last coin of all wins or loses. A position is the heaps' sizes, emptied ones included,
// and a move is "<heap, from 1> <coins>".
//
// The mover is lost exactly when the sizes' XOR is 0 (Bouton). Where the last coin loses and no heap holds
// more than one, it is lost when the XOR is 1.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/built_in_game.hpp"

namespace arbiter {
namespace {

using Heaps = std::vector<std::int64_t>;

constexpr std::size_t most_heaps = 64;
constexpr std::int64_t largest_heap = 10'000;
constexpr std::int64_t most_coins_drawn = 40;

// Both numbers in one Move. One that does not fit is clamped to `limit`, which is still illegal.
struct Take {
    static constexpr std::int64_t limit = 999'999'999;
    static constexpr std::int64_t span = 2 * limit + 1;

    std::int64_t heap = 0;
    std::int64_t coins = 0;

    static Take of(Move move) { return {move / span - limit, move % span - limit}; }
    Move move() const {
        return (std::clamp(heap, -limit, limit) + limit) * span + std::clamp(coins, -limit, limit) + limit;
    }
};

std::int64_t nim_sum(const Heaps& heaps) {
    return std::accumulate(heaps.begin(), heaps.end(), std::int64_t{0}, std::bit_xor());
}

class HeapNim final : public BuiltInGame {
public:
    HeapNim(const RuleReader& rules, bool last_coin_wins)
        : BuiltInGame(rules), last_coin_wins_(last_coin_wins) {}

    StartKind start_kind() const override { return StartKind::heaps; }

    Position start(std::optional<std::int64_t> n) const override {
        if (n) {
            throw InputError("heap-nim has no n; its starts are heaps, such as [3, 4, 5]");
        }
        return position_of({3, 4, 5});
    }

    Position parse_position(std::string_view text) const override {
        const Heaps heaps = mapped(split_words(text),
                                   [](const std::string& word) { return parse_integer(word).value_or(-1); });
        if (heaps.empty() || heaps.size() > most_heaps || std::ranges::min(heaps) < 0 ||
            std::ranges::max(heaps) > largest_heap) {
            throw InputError("{} is not a position: expected 1 to {} heaps of 0 to {} coins", excerpt(text),
                             most_heaps, with_commas(largest_heap));
        }
        return position_of(heaps);
    }

    std::int64_t size(const Position& position) const override {
        const Heaps heaps = counts_in(position);
        return std::reduce(heaps.begin(), heaps.end());
    }

    std::vector<Move> legal_moves(const Position& position) const override {
        std::vector<Move> moves;
        Take take;
        for (const std::int64_t size : counts_in(position)) {
            ++take.heap;
            for (take.coins = 1; take.coins <= size; ++take.coins) {
                moves.push_back(take.move());
            }
        }
        return moves;
    }

    std::optional<std::string> objection(const Position& position, Move move) const override {
        const Heaps heaps = counts_in(position);
        const auto [heap, coins] = Take::of(move);
        if (position.outcome) {
            return "the game is over";
        }
        if (heap < 1 || heap > std::ssize(heaps)) {
            return fmt::format("the heaps are numbered 1 to {}", heaps.size());
        }
        if (coins < 1) {
            return "at least 1 must be taken";
        }
        if (coins > heaps[heap - 1]) {
            return "that heap holds " + count_of(heaps[heap - 1], "coin");
        }
        return std::nullopt;
    }

    Position apply(const Position& position, Move move) const override {
        Heaps heaps = counts_in(position);
        const auto [heap, coins] = Take::of(move);
        heaps[heap - 1] -= coins;
        return position_of(heaps, other(position.mover));
    }

    std::optional<Move> parse_move(std::string_view text) const override {
        const std::vector<std::string> words = split_words(text);
        const auto heap = words.size() == 2 ? parse_any_integer(words[0]) : std::nullopt;
        const auto coins = heap ? parse_any_integer(words[1]) : std::nullopt;
        return coins ? std::optional(Take{*heap, *coins}.move()) : std::nullopt;
    }

    std::string format_move(Move move) const override {
        return fmt::format("{} {}", Take::of(move).heap, Take::of(move).coins);
    }

    bool solved() const override { return true; }

    Value value(const Position& position) const override {
        return is_lost(counts_in(position)) ? Value::loss : Value::win;
    }

    Move best_move(const Position& position) const override {
        const Heaps heaps = counts_in(position);
        const std::int64_t sum = nim_sum(heaps);
        for (std::size_t index = 0; index < heaps.size(); ++index) {
            for (const std::int64_t left : {heaps[index] ^ sum, heaps[index] ^ sum ^ 1}) {
                Heaps after = heaps;
                after[index] = left;
                if (left < heaps[index] && is_lost(after)) {
                    return Take{static_cast<std::int64_t>(index) + 1, heaps[index] - left}.move();
                }
            }
        }
        // When lost, take one coin from the heap with the lowest set bit: the winning reply is then smallest.
        const auto heap = std::ranges::min_element(
            heaps, {}, [](std::int64_t size) { return std::countr_zero(static_cast<std::uint64_t>(size)); });
        return Take{heap - heaps.begin() + 1, 1}.move();
    }

    std::string describe_start(const Position& start) const override { return "heaps " + start.text; }

    std::string describe_position(const Position& position) const override {
        return "with heaps " + position.text;
    }

    MoveWords describe_move(Move move) const override {
        const auto [heap, coins] = Take::of(move);
        const std::string what = spell_number(coins, -Take::limit, Take::limit) + " from heap " +
                                 spell_number(heap, -Take::limit, Take::limit);
        return {"took " + what, "taking " + what};
    }

    std::string draw(const Position& position) const override {
        std::string text;
        int number = 0;
        for (const std::int64_t size : counts_in(position)) {
            const char* gap = size > most_coins_drawn ? "... " : size > 0 ? " " : "";
            text += fmt::format("heap {}: {}{}({})\n", ++number,
                                std::string(std::min(size, most_coins_drawn), 'o'), gap, size);
        }
        return text;
    }

    Picture picture(const Position& /*start*/) const override { return {Picture::Kind::heaps}; }

private:
    bool is_lost(const Heaps& heaps) const {
        return nim_sum(heaps) == (!last_coin_wins_ && std::ranges::max(heaps) <= 1 ? 1 : 0);
    }

    Position position_of(const Heaps& heaps, Seat mover = Seat::first) const {
        Position position{.mover = mover};
        for (const std::int64_t size : heaps) {
            position.text += (position.text.empty() ? "" : " ") + std::to_string(size);
        }
        if (std::ranges::max(heaps) == 0) {
            position.outcome = last_coin_wins_ ? Value::loss : Value::win;
        }
        return position;
    }

    bool last_coin_wins_;
};

}  // namespace

std::unique_ptr<Game> make_heap_nim(RuleReader& rules) {
    const bool last_coin_wins = rules.choice("last_coin", {"wins", "loses"}) == "wins";
    return std::make_unique<HeapNim>(rules, last_coin_wins);
}

}  // namespace arbiter
