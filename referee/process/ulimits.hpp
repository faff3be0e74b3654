#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

// What to do, if one of this process's own limits may be behind the error.
std::optional<std::string> ulimit_remedy(std::string_view error);

}  // namespace arbiter
