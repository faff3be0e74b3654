#include "common/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace arbiter {
namespace {

// ICU's and uchardet's detectors misread short files. UTF-16 shows by the zero byte in each ASCII character.
const char* unmarked_encoding(std::string_view bytes) {
    const std::string_view head = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < head.size(); ++at) {
        zeros[at % 2] += head[at] == '\0' ? 1 : 0;
    }
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (bytes.size() % 2 == 0 && more > head.size() / 16 && more > 8 * fewer) {
        return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    }
    return is_utf8(bytes) ? "UTF-8" : "Windows-1252";
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    std::string text;
    icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str()).toUTF8String(text);
    return text;
}

DecodedText decode_text(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    int mark = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), &mark, &status);
    TextFormat format{marked != nullptr ? marked : unmarked_encoding(bytes), marked != nullptr};
    std::string text = to_utf8(bytes.substr(mark), format.encoding);
    if (const auto at = text.find_first_of("\r\n"); at != std::string::npos && text[at] == '\r') {
        format.line_end = text.compare(at, 2, "\r\n") == 0 ? "\r\n" : "\r";
    }
    return {with_unix_line_ends(std::move(text)), format};
}

std::string encode_text(std::string_view text, const TextFormat& format) {
    const auto lines = icu::UnicodeString::fromUTF8(
        (format.byte_order_mark ? "\uFEFF" : "") +
        replace_all(with_unix_line_ends(std::string(text)), "\n", format.line_end));
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(format.encoding.c_str(), &status));
    ucnv_setSubstString(converter.getAlias(), u"?", 1, &status);
    std::string bytes(4 * static_cast<std::size_t>(lines.length()), '\0');
    bytes.resize(lines.extract(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), status));
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error("cannot write " + format.encoding + " text: " + u_errorName(status));
    }
    return bytes;
}

}  // namespace arbiter
