#pragma once

#include "harness/assignment/tournament.hpp"

namespace arbiter {

using Files = std::map<std::string, std::string>;  // contents, by relative path

// An adapter or a driver: the code between the referee and a program that does not speak the move protocol.
struct Glue {
    bool is_driver = false;
    Files files;
    std::string main;
    std::optional<Bundle> built;  // a driver that is not in Python
    std::optional<Tell> tell;     // in place of the task's
    std::optional<Duration> setup;

    FIELDS(is_driver, files, main, built, tell, setup)
};

// What an interface may declare that it cannot do.
inline const std::vector<std::string> abilities{"openings", "positions", "search", "nodes"};

// Why an interface that `cannot` do these things cannot play such games, if it cannot.
std::optional<std::string> why_unable(const std::vector<std::string>& cannot, const LeadIns& lead_ins,
                                      const std::optional<Question>& question = std::nullopt);

}  // namespace arbiter
