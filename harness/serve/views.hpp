#pragma once

// What the server's pages show. None that a student gets holds anything of another student's but a pseudonym.

#include <nlohmann/json_fwd.hpp>

#include "harness/serve/course.hpp"

namespace arbiter {

nlohmann::json home_view(const HostedCourse& course, const std::string& id);
nlohmann::json staff_view(const HostedCourse& course);
nlohmann::json ladder_view(const HostedCourse& course, const std::string& id);

// Under pseudonyms, but for the caller's own row. Staff get every id.
Standings standings_for(const HostedCourse& course, const std::string& id);

// Only for a copy of the server, as it may look for the losing move.
nlohmann::json ladder_game_view(const Setting& setting, GameRecord record, const std::string& opponent);

}  // namespace arbiter
