#include "harness/store/compression.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>

#include "common/units.hpp"

namespace arbiter {

std::string compress(std::string_view bytes) {
    constexpr int compression_level = 3;
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(fmt::format("cannot compress a result: {}", ZSTD_getErrorName(size)));
    }
    packed.resize(size);
    return packed;
}

std::optional<std::string> decompress(std::string_view packed) {
    constexpr std::size_t largest = 2 * gibibyte;
    // zstd's marks for "unknown" and "error" are the largest numbers there are.
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    std::string bytes(size > largest ? 0 : size, '\0');
    return ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == size
               ? std::optional(std::move(bytes))
               : std::nullopt;
}

}  // namespace arbiter
