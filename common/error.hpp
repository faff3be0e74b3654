#pragma once

#include <stdexcept>
#include <string>

namespace arbiter {

// A mistake that the user can fix: bad usage, config or input. The message names the cause and the place.
// Every other exception is our fault or the machine's; a player's fault is never an exception.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws std::system_error for the current errno; `what` reads like "cannot open grades.csv".
[[noreturn]] void throw_errno(const std::string& what);

}  // namespace arbiter
