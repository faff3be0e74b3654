#pragma once

// A player is spoken to in text, and knows no game's rules. Whoever runs the game judges its answers.

#include <functional>
#include <memory>

#include "games/engine.hpp"
#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

struct Seating {
    std::string_view game;
    std::string_view rules;  // " name=value" for each
    std::string_view start;  // as a view
    Seat seat = Seat::first;
    std::uint64_t seed = 0;
    std::function<Steps()> lead_in;  // the moves that led to the start, if any did
    bool has_secrets = false;        // each seat hears only its own moves
};

// What a seat is shown on its turn.
struct View {
    std::string_view verb = "turn";
    std::string_view text;
    std::string_view object;                                  // an engine's, for a Python adapter
    Duration extra_time{};                                    // for this move, beyond the limits
    std::function<std::vector<std::string>()> legal;          // unless an engine does not say
    std::function<std::string()> picture;                     // for a person
    std::function<bool(std::string_view move)> can_stand_in;  // whether a published move may be played
};

// One seat of a game: a program, a reference strategy or a person.
class Player {
public:
    virtual ~Player() = default;

    virtual void begin(const Seating& seating) = 0;
    // A line of the protocol, which it gets with its next turn.
    virtual void tell(std::string_view /*line*/) {}
    // Of each move that any seat makes.
    virtual void hear(Seat /*mover*/, std::string_view /*move*/) {}
    // Its answer, which lasts until the next call, or nothing after a fault.
    virtual std::optional<std::string_view> ask(const View& view) = 0;
    // Where that answer was a question: its next, after this reply.
    virtual std::optional<std::string_view> reply(std::string_view /*line*/) { return std::nullopt; }
    // Its answer was no legal move. A person is asked again.
    virtual std::optional<std::string_view> object_to(const Fault& fault) {
        reject(fault);
        return std::nullopt;
    }
    // That ends its part in the game. A reference strategy never earns it.
    virtual void reject(const Fault& fault);
    // Its first fault in this game, with its limits checked once more.
    virtual std::optional<Fault> check_limits() { return std::nullopt; }
    // No `result` means that the game is abandoned. Fills in the usage and stderr.
    virtual void end(std::optional<Value> /*result*/, Conduct& /*conduct*/) {}

    virtual Duration cpu_used() { return {}; }
    // The answer that it gave just after its time ran out, if it did.
    virtual std::string late_answer() const { return ""; }
    // Whether it may think for long enough that a busy opponent would cost it CPU time.
    virtual bool needs_the_core() const { return false; }
    // It gets no CPU time until it is next asked: at once, or else from the next tick.
    virtual void pause(bool /*at_once*/) {}

    // Whether the current or last game's process had played before it.
    virtual bool was_reused() const { return false; }
    // The next game gets a new process.
    virtual void stop_process() {}
};

// A person or a script: no program, but able to commit a fault.
class FalliblePlayer : public Player {
public:
    void begin(const Seating& /*seating*/) override { fault_.reset(); }
    void reject(const Fault& fault) override { fault_ = fault; }
    std::optional<Fault> check_limits() override { return fault_; }

private:
    std::optional<Fault> fault_;
};

// "\"7\" is not allowed: the pile holds 5.", for a person. Nothing where they resigned.
std::optional<std::string> objection_in(const Fault& fault, std::string_view answer);

using Players = std::vector<Player*>;

// The next game gets new ones.
inline void stop_processes(const Players& players) {
    for (Player* player : players) {
        player->stop_process();
    }
}

// What a reference strategy plays by, which must outlive the player. An instructor's engine is null.
using RuleBook = std::variant<const Game*, const Engine*>;

// `spec` says how a program is spoken to.
std::unique_ptr<Player> make_player(RuleBook rules, const Contestant& contestant, const Limits& limits,
                                    SandboxMode sandbox, const GameSpec& spec);

}  // namespace arbiter
