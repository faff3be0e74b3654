#pragma once

#include <memory>

#include "referee/play/visits.hpp"
#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

// One side of a game: a program, a reference strategy or a person.
class Player {
public:
    virtual ~Player() = default;

    virtual void begin(const Position& start, Seat seat, std::uint64_t seed) = 0;
    // Of the moves that led to the start, and then of each that either side makes.
    virtual void hear_lead_in(const std::string& /*moves*/) {}
    virtual void hear(Seat /*mover*/, Move /*move*/) {}
    // A legal move, or nothing after a fault. `previous` is the opponent's move that led here, if any.
    virtual std::optional<Move> ask(const Position& position, std::optional<Move> previous) = 0;
    // Its first fault in this game, with its limits checked once more.
    virtual std::optional<Fault> check_limits() { return std::nullopt; }
    // No `result` means that the game is abandoned. Fills in the usage and stderr.
    // `last_move` is the opponent's, if the game ended with it.
    virtual void end(std::optional<Value> /*result*/, std::optional<Move> /*last_move*/,
                     Conduct& /*conduct*/) {}

    // The numbers that followed its last move, where it was asked to search.
    virtual std::vector<double> search_figures() const { return {}; }

    // The legal move that it gave just after its time ran out, if it did.
    virtual std::optional<Move> late_move(const Position& /*position*/) const { return std::nullopt; }
    // Whether it may think for long enough that a busy opponent would cost it CPU time.
    virtual bool needs_the_core() const { return false; }
    // It gets no CPU time until it is next asked: at once, or else from the next tick.
    virtual void pause(bool /*at_once*/) {}

    // Whether the current or last game's process had played before it.
    virtual bool was_reused() const { return false; }
    // The next game gets a new process.
    virtual void stop_process() {}
};

// How a program is spoken to.
struct Dialogue {
    std::optional<Tell> tell;
    int search_depth = 0;      // with one, it is sent `search` in place of `turn`
    Visits* visits = nullptr;  // where it is to ask for the leaves' worths
};

// The game must outlive the player.
std::unique_ptr<Player> make_player(const Game& game, const Contestant& contestant, const Limits& limits,
                                    SandboxMode sandbox, const Dialogue& dialogue = {});

}  // namespace arbiter
