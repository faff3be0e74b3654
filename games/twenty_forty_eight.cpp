// 2048. After each move a tile appears in an empty cell: a 2 nine times in ten, and else a 4.

#include <algorithm>
#include <bit>
#include <charconv>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/engine.hpp"
#include "games/tiles.hpp"

namespace arbiter {
namespace {

constexpr int largest_tile = 1 << 17;

int tile_of(std::uint8_t power) {
    return power == 0 ? 0 : 1 << power;
}

int direction_named(std::string_view name) {
    return static_cast<int>(std::ranges::find(directions, name) - directions.begin());
}

class TilesEpisode final : public Episode {
public:
    explicit TilesEpisode(std::uint64_t seed) : seed_(seed) {
        add_tile();
        add_tile();
    }

    std::optional<Seat> mover() const override {
        return is_over_ ? std::nullopt : std::optional(Seat::first);
    }

    std::string view() const override {
        std::array<char, 128> text{};
        char* end = text.data();
        for (const std::uint8_t power : tiles_) {
            end = std::to_chars(end, end + 7, tile_of(power)).ptr;
            *end++ = ' ';
        }
        return {text.data(), end - 1};
    }

    Answer read(std::string_view text) const override {
        const std::string move = lower_case(text);
        if (direction_named(move) == std::ssize(directions)) {
            return {};
        }
        return can_slide(tiles_, direction_named(move)) ? Answer{move}
                                                        : Answer{.objection = "no tile can move that way"};
    }

    void play(std::string_view move) override {
        last_ = direction_named(move);
        score_ += slide(tiles_, last_);
        add_tile();
        is_over_ = std::ranges::count(tiles_, 0) == 0 && !can_slide(tiles_, 0) && !can_slide(tiles_, 2);
    }

    void forfeit(Seat /*seat*/) override { is_over_ = true; }

    std::vector<Payoff> payoffs() const override {
        const int largest = tile_of(std::ranges::max(tiles_));
        return {{largest >= 2048 ? Value::win : Value::loss, score_, {}, {{"max_tile", largest}}, true}};
    }

    std::vector<std::string> frame() const override {
        return mapped(tiles_,
                      [](std::uint8_t power) { return power == 0 ? "." : std::to_string(tile_of(power)); });
    }

    std::string describe_last_move() const override {
        return fmt::format("moved {}, for a score of {}", directions.at(last_), with_commas(score_));
    }

private:
    void add_tile() {
        Random chance = chance_at(seed_, {added_++});
        const std::uint8_t power = chance.below(10) == 0 ? 2 : 1;
        std::uint64_t skipped = chance.below(std::ranges::count(tiles_, 0));
        *std::ranges::find_if(tiles_, [&](std::uint8_t cell) { return cell == 0 && skipped-- == 0; }) = power;
    }

    std::uint64_t seed_;
    Tiles tiles_{};
    int added_ = 0;
    int score_ = 0;
    int last_ = 0;
    bool is_over_ = false;
};

class TwentyFortyEight final : public Engine {
public:
    explicit TwentyFortyEight(const RuleReader& rules)
        : Engine(rules, {.measures = {{"max_tile", 0}}, .strategies = {"expectimax:2"}, .columns = 4}) {}

    std::unique_ptr<Episode> begin(std::uint64_t seed) const override {
        return std::make_unique<TilesEpisode>(seed);
    }

    std::vector<std::string> legal_moves(std::string_view view) const override {
        const Tiles tiles = tiles_in(view);
        std::vector<std::string> moves;
        for (const std::string_view name : directions) {
            if (can_slide(tiles, direction_named(name))) {
                moves.emplace_back(name);
            }
        }
        return moves;
    }

    // It runs inside the referee, where no limit would stop a deeper search.
    Policy strategy(std::string_view name, std::optional<std::int64_t> number) const override {
        const std::int64_t depth = number.value_or(2);
        if (name != "expectimax" || depth < 1 || depth > 3) {
            return {};
        }
        return [this, depth](std::string_view view, Random& /*random*/) {
            return std::string(directions.at(expectimax_move(tiles_in(view), static_cast<int>(depth))));
        };
    }

private:
    Tiles tiles_in(std::string_view view) const {
        Tiles tiles{};
        for (std::size_t cell = 0; const unsigned tile : numbers_in(view, tiles.size(), largest_tile)) {
            if (tile == 1 || std::popcount(tile) > 1) {
                refuse_view(view);
            }
            tiles.at(cell++) = tile == 0 ? 0 : std::countr_zero(tile);
        }
        if (std::ranges::none_of(std::array{0, 1, 2, 3}, [&](int way) { return can_slide(tiles, way); })) {
            refuse_view(view);
        }
        return tiles;
    }
};

}  // namespace

std::unique_ptr<Engine> make_2048(RuleReader& rules) {
    return std::make_unique<TwentyFortyEight>(rules);
}

}  // namespace arbiter
