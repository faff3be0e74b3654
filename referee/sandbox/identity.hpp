#pragma once

// The user that a sandboxed program runs as: `nobody` if we are root, and otherwise our own.

#include <sys/types.h>

#include <map>
#include <optional>

#include "common/files.hpp"

namespace arbiter {

inline constexpr uid_t nobody = 65534;
// What a program's user is called inside the sandbox, whichever it is.
inline constexpr const char* user_name = "nobody";

// False for a root that is root only inside a container with no other users.
bool drops_to_nobody();

// The lists of users and of groups that a program sees, by path. They name nobody of this machine.
std::map<std::string, std::string> account_files(const std::string& home);

bool open_to_all(const fs::path& path);

// The capability that lets `nobody` pass through closed folders, if we have one to give.
std::optional<int> search_capability();

// For a child about to exec: gives up every privilege but `kept`, for good.
bool give_up_privileges(bool become_nobody, std::optional<int> kept);

}  // namespace arbiter
