// The referee and the reference players decode text too, and start too often to load ICU. So the converters
// are the C library's.

#include "common/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

using namespace std::string_view_literals;

struct Charset {
    Encoding encoding;
    std::string_view name;  // also iconv's
    std::string_view bom;
    std::size_t unit_size;
};

// UTF-32LE comes before UTF-16LE, whose byte order mark is a prefix of its own.
constexpr std::array charsets{
    Charset{Encoding::utf8, "UTF-8", "\xEF\xBB\xBF", 1},
    Charset{Encoding::utf32le, "UTF-32LE", "\xFF\xFE\0\0"sv, 4},
    Charset{Encoding::utf32be, "UTF-32BE", "\0\0\xFE\xFF"sv, 4},
    Charset{Encoding::utf16le, "UTF-16LE", "\xFF\xFE", 2},
    Charset{Encoding::utf16be, "UTF-16BE", "\xFE\xFF", 2},
    Charset{Encoding::windows1252, "Windows-1252", "", 1},
    Charset{Encoding::cp850, "CP850", "", 1},
};

const Charset& charset_of(Encoding encoding) {
    return *std::ranges::find(charsets, encoding, &Charset::encoding);
}

std::string convert(std::string_view bytes, const Charset& from, const Charset& to,
                    std::string_view replacement) {
    iconv_t opened = iconv_open(std::string(to.name).c_str(), std::string(from.name).c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw_errno("cannot convert " + std::string(from.name) + " text to " + std::string(to.name));
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string converted;
    std::array<char, 4096> block;
    while (!bytes.empty()) {
        char* in = const_cast<char*>(bytes.data());
        char* out = block.data();
        std::size_t in_left = bytes.size();
        std::size_t out_left = block.size();
        const bool stuck =
            iconv(converter.get(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
        converted.append(block.data(), out);
        bytes = {in, in_left};
        if (stuck) {
            converted += replacement;
            bytes.remove_prefix(std::min(from.unit_size, bytes.size()));
            while (from.encoding == Encoding::utf8 && !bytes.empty() && (bytes[0] & 0xC0) == 0x80) {
                bytes.remove_prefix(1);
            }
        }
    }
    return converted;
}

// UTF-16 without a byte order mark is recognised by the zero byte in each ASCII character.
Encoding guess_encoding(std::string_view bytes) {
    const std::string_view head = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < head.size(); ++at) {
        zeros[at % 2] += head[at] == '\0' ? 1 : 0;
    }
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (bytes.size() % 2 == 0 && more > head.size() / 16 && more > 8 * fewer) {
        return zeros[1] > zeros[0] ? Encoding::utf16le : Encoding::utf16be;
    }
    return is_utf8(bytes) ? Encoding::utf8 : Encoding::windows1252;
}

}  // namespace

std::string_view name_of(Encoding encoding) {
    return charset_of(encoding).name;
}

std::string to_utf8(std::string_view bytes, Encoding encoding) {
    if (encoding == Encoding::utf8 && is_utf8(bytes)) {
        return std::string(bytes);
    }
    // Going through UTF-32 rejects code points past U+10FFFF, which iconv would copy from UTF-8 to UTF-8.
    const Charset& utf32 = charset_of(Encoding::utf32le);
    return convert(convert(bytes, charset_of(encoding), utf32, "\xFD\xFF\0\0"sv), utf32,
                   charset_of(Encoding::utf8), "\uFFFD");
}

std::string with_unix_line_ends(std::string text) {
    return replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
}

DecodedText decode_text(std::string_view bytes) {
    const auto marked = std::ranges::find_if(charsets, [&](const Charset& charset) {
        return !charset.bom.empty() && bytes.starts_with(charset.bom);
    });
    TextFormat format;
    format.byte_order_mark = marked != charsets.end();
    format.encoding = format.byte_order_mark ? marked->encoding : guess_encoding(bytes);
    bytes.remove_prefix(format.byte_order_mark ? marked->bom.size() : 0);
    std::string text = to_utf8(bytes, format.encoding);
    if (const auto at = text.find_first_of("\r\n"); at != std::string::npos && text[at] == '\r') {
        format.line_end = text.compare(at, 2, "\r\n") == 0 ? "\r\n" : "\r";
    }
    return {with_unix_line_ends(std::move(text)), format};
}

std::string encode_text(std::string_view text, const TextFormat& format) {
    const Charset& utf8 = charset_of(Encoding::utf8);
    const Charset& target = charset_of(format.encoding);
    const std::string lines = replace_all(with_unix_line_ends(std::string(text)), "\n", format.line_end);
    return std::string(format.byte_order_mark ? target.bom : "") +
           convert(lines, utf8, target, convert("?", utf8, target, ""));
}

}  // namespace arbiter
