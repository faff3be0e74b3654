#pragma once

// A game that an engine ran, as pictures with words. Pages and terminals both show these.

#include "games/engine.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

struct Scene {
    std::vector<std::string> frame;  // cells, or lines of text
    std::string words;               // what led to it: "You rolled a 4."
    std::int64_t move_number = 0;    // of the last move before it
};

struct Scenes {
    Engine::Traits traits;
    std::vector<Scene> scenes;  // the first is before any move; a very long game has fewer than its moves
};

// By seat, from those by entrant. Any further entrants take the last name, with their seats.
std::vector<std::string> names_by_seat(const GameRecord& record, const std::vector<std::string>& names);

// Throws InputError where this release's engine does not take the recorded moves.
Scenes scenes_of(const GameRecord& record, const std::vector<std::string>& by_seat, std::size_t most);

// "You won, 12 to 9."
std::string describe_ending(const GameRecord& record, const std::vector<std::string>& by_seat);

}  // namespace arbiter
