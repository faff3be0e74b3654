#pragma once

#include <string>
#include <string_view>

namespace arbiter {

// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);

// 32 such digits, drawn by the system.
std::string new_secret();

}  // namespace arbiter
