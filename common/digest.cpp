#include "common/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <random>
#include <stdexcept>

namespace arbiter {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    if (SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data()) ==
        nullptr) {
        throw std::runtime_error("OpenSSL cannot compute SHA-256");
    }
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string new_secret() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

}  // namespace arbiter
