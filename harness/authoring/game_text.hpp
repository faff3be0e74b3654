#pragma once

// Games as text for a terminal.

#include "referee/protocol/record.hpp"

namespace arbiter {

struct SideNames {
    std::string player;
    std::string opponent;
};

enum class Length { shortened, whole };

// Every line of the text, moved to the right and ended by a newline.
std::string indented(std::string_view text, int columns);

// Each position and each move, with its value where the game is solved. A long game may be shortened to its
// opening, its mistake and its end.
std::string draw_moves(const Game& game, const GameRecord& record, const SideNames& names, Length length);

// The same for a game that an engine ran. The names are by seat.
std::string draw_scenes(const GameRecord& record, const std::vector<std::string>& names, Length length);

// A side's verdict with its reason, what it used, and its stderr.
std::string describe_conduct(const std::string& name, const Conduct& conduct, const std::string& message);

}  // namespace arbiter
