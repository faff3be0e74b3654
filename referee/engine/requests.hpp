#pragma once

// The lines that an instructor's engine writes. docs/guides/engines.md has the protocol.

#include <string>
#include <vector>

#include "games/game.hpp"

namespace arbiter {

enum class EngineVerb { ask, show, legal, view, allow, tell, reject, used, won, measure, end, forfeit };

struct EngineRequest {
    EngineVerb verb = EngineVerb::ask;
    Seat seat = Seat::first;
    std::string_view text;        // the rest of the line; a measure's name
    std::vector<double> numbers;  // one for each seat, or for `allow` the seconds
};

// Throws std::runtime_error, with what the engine did wrong.
EngineRequest parse_request(std::string_view line, int seats);

// From the text of a `legal` line.
std::vector<std::string> legal_moves_in(std::string_view text);
// From the text of a `show` line.
std::string frame_in(std::string_view text);

}  // namespace arbiter
