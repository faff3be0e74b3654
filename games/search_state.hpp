#pragma once

#include "games/game.hpp"

namespace arbiter {

// A position in a compact form that a search changes in place, with the game's evaluation of it.
class SearchState {
public:
    static constexpr std::int64_t beyond_evaluation = std::int64_t{1} << 50U;

    virtual ~SearchState() = default;
    virtual std::unique_ptr<SearchState> clone() const = 0;

    virtual Seat mover() const = 0;
    // Both are for the side to move. An evaluation is nearer to 0 than `beyond_evaluation`.
    virtual std::optional<Value> outcome() const = 0;
    virtual std::int64_t evaluate() const = 0;

    // How far the side to move leads, in a game that keeps a score.
    virtual std::optional<double> margin() const { return std::nullopt; }

    // The position's text, in a state that keeps it.
    virtual std::string_view text() const { return {}; }

    // A selective state gives 1 to `most` legal moves of an unfinished position, the most promising first,
    // and a forced move alone. Any other gives every legal move.
    virtual bool is_selective() const { return false; }
    // Adds its cost to `work`, in units of about one cell looked at.
    virtual std::vector<Move> promising_moves(std::size_t most, std::int64_t& work) const = 0;
    virtual void play(Move move) = 0;
    // `move` must be the last one played.
    virtual void undo(Move move) = 0;
};

}  // namespace arbiter
