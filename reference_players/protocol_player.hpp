#pragma once

#include <memory>

#include "reference_players/strategy.hpp"

namespace arbiter {

// A reference strategy on the player's side of the move protocol.
class ProtocolPlayer {
public:
    // Throws InputError for an unknown game or strategy.
    ProtocolPlayer(std::string_view game, std::string_view strategy, std::uint64_t seed);

    // The move for a `turn` line, and nothing for any other. Throws InputError for a line it cannot follow.
    std::optional<std::string> answer(std::string_view line);

private:
    void begin_game(const std::vector<std::string>& words);
    void use_rules(const Rules& rules);

    std::string name_;
    // One of these two is set, with its strategy.
    std::unique_ptr<Game> game_;
    std::unique_ptr<Engine> engine_;
    Rules rules_;  // as the last `game` line gave them
    std::string strategy_name_;
    Strategy strategy_;
    EngineStrategy engine_strategy_;
    Random random_;
    bool is_new_game_ = true;
};

}  // namespace arbiter
