#pragma once

#include <optional>
#include <string>

namespace arbiter {

// With zstd, and a checksum.
std::string compress(std::string_view bytes);
// Nothing where the bytes are damaged.
std::optional<std::string> decompress(std::string_view packed);

}  // namespace arbiter
