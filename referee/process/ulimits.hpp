#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

// The flag of the `ulimit` that an error's words point to, among the resources that are limited.
std::optional<char> ulimit_behind(std::string_view error,
                                  const std::function<bool(int resource)>& is_limited);

// What to do, if one of this process's own limits may be behind the error.
std::optional<std::string> ulimit_remedy(std::string_view error);

}  // namespace arbiter
