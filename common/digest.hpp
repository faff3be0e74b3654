#pragma once

#include <string>
#include <string_view>

namespace arbiter {

// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);

// 32 such digits, drawn by the system.
std::string new_secret();

// Half as many, to tell things apart.
inline std::string new_key() {
    return new_secret().substr(0, 16);
}

}  // namespace arbiter
