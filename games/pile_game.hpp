#pragma once

#include "games/built_in_game.hpp"

namespace arbiter {

inline constexpr std::int64_t largest_pile = 1'000'000;

// A game of taking from one pile. A position's text is "<count> <most you may take>".
class PileGame : public BuiltInGame {
public:
    Position parse_position(std::string_view text) const final;
    std::int64_t size(const Position& position) const final { return read(position).count; }

    std::vector<Move> legal_moves(const Position& position) const final;
    std::optional<std::string> objection(const Position& position, Move move) const final;
    Position apply(const Position& position, Move move) const final;

    bool solved() const final { return true; }
    Value value(const Position& position) const final;
    Move best_move(const Position& position) const final;

    std::string describe_start(const Position& start) const final;
    std::string describe_position(const Position& position) const final;
    MoveWords describe_move(Move move) const final;
    std::string draw(const Position& position) const final;
    Picture picture(const Position& /*start*/) const final { return {Picture::Kind::pile}; }

protected:
    struct Pile {
        std::int64_t count = 0;
        std::int64_t most = 0;  // never more than `count`
    };

    // `at_empty` is the result for the side that faces the empty pile.
    PileGame(const RuleReader& rules, std::string piece, Value at_empty)
        : BuiltInGame(rules), piece_(std::move(piece)), at_empty_(at_empty) {}

    // Throws InputError unless `count` is from `least` to largest_pile.
    Position start_with(std::int64_t count, std::int64_t least, std::int64_t most_take) const;

    // The most that may be taken after `take`, were the pile large enough.
    virtual std::int64_t most_after(Move take) const = 0;
    // Whether the rules can give this pile this `most`, which is known to be from 1 to `count`.
    virtual bool is_possible(Pile pile) const = 0;
    // For a pile that is not empty; nothing where it is lost.
    virtual std::optional<Move> winning_take(Pile pile) const = 0;

private:
    static Pile read(const Position& position);
    Position write(Pile pile, Seat mover = Seat::first) const;

    std::string piece_;
    Value at_empty_;
};

}  // namespace arbiter
