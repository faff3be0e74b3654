#pragma once

// A game that an engine runs, at a table of any number of seats.

#include "referee/play/game_loop.hpp"

namespace arbiter {

class EngineGame {
public:
    // The spec must have an engine, and must outlive this.
    EngineGame(const GameSpec& spec, SandboxMode sandbox);

    // Null for an instructor's.
    const Engine* built_in() const { return built_in_.get(); }

    // The players are by seat. Only faults are judged; why the player lost is in `loss`. Throws BrokenGame.
    Try play(const Players& players, const GameOrder& order, std::optional<LossCause>& loss) const;

private:
    const GameSpec& spec_;
    SandboxMode sandbox_;
    std::unique_ptr<Engine> built_in_;
    std::string rules_;
};

// The entrant in each seat.
std::vector<int> seating_of(const GameOrder& order, int seats);

Reading read_answer(const Episode& episode, std::string_view answer);

JobResult play_engine_series(const PlayJob& job, SandboxMode sandbox);

}  // namespace arbiter
