#pragma once

#include <memory>

#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

// One side of a game: a program, a reference strategy or a person.
class Player {
public:
    virtual ~Player() = default;

    virtual void begin(const Position& start, Seat seat, std::uint64_t seed) = 0;
    // A legal move, or nothing after a fault. `previous` is the opponent's move that led here, if any.
    virtual std::optional<Move> ask(const Position& position, std::optional<Move> previous) = 0;
    // Its first fault in this game, with its limits checked once more.
    virtual std::optional<Fault> check_limits() { return std::nullopt; }
    // No `result` means that the game is abandoned. Fills in the usage and stderr.
    // `last_move` is the opponent's, if the game ended with it.
    virtual void end(std::optional<Value> /*result*/, std::optional<Move> /*last_move*/,
                     Conduct& /*conduct*/) {}

    // Whether the current or last game's process had played before it.
    virtual bool was_reused() const { return false; }
    // The next game gets a new process.
    virtual void stop_process() {}
};

// The game must outlive the player.
std::unique_ptr<Player> make_player(const Game& game, const Contestant& contestant, const Limits& limits,
                                    SandboxMode sandbox);

}  // namespace arbiter
