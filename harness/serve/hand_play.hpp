#pragma once

// A game by hand in a browser. The page holds the moves so far, so the server keeps nothing.

#include <nlohmann/json_fwd.hpp>

#include "harness/serve/ledger.hpp"

namespace arbiter {

inline const std::string own_program = "my program";

// The reference players that may be chosen in this task.
std::vector<std::string> hand_opponents(const Task& task);

// Makes the form's `move` and the opponent's replies, and returns the view of serve_play.html. Only for a
// copy of the server.
nlohmann::json play_by_form(const ServeOptions& options, const Ledger& ledger, const std::string& id,
                            std::map<std::string, std::string> form);

}  // namespace arbiter
