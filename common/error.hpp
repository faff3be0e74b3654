#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace arbiter {

// A mistake that the user can fix: bad usage, config or input. The message names the cause and the place.
// Every other exception is our fault or the machine's; a player's fault is never an exception.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    template <typename First, typename... Rest>
    InputError(fmt::format_string<const First&, const Rest&...> format, const First& first,
               const Rest&... rest)
        : std::runtime_error(fmt::format(format, first, rest...)) {}
};

// Calls `read`, and begins any InputError from it with `place`.
template <typename Read>
auto blame(std::string_view place, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what());
    }
}

// Throws std::system_error for the current errno; `what` reads like "cannot open grades.csv".
[[noreturn]] inline void throw_errno(const std::string& what) {
    throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace arbiter
