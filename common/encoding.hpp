#pragma once

#include <string>
#include <string_view>

#include "common/text.hpp"

namespace arbiter {

// How a text file was saved.
struct TextFormat {
    std::string encoding = "UTF-8";  // a name that ICU knows: "UTF-16LE", "Windows-1252"
    bool byte_order_mark = false;
    std::string line_end = "\n";  // the first line's

    bool operator==(const TextFormat&) const = default;
};

struct DecodedText {
    std::string text;  // valid UTF-8, with no byte order mark and "\n" for every line end
    TextFormat format;
};

// Takes any bytes. What is neither UTF-16, UTF-32 nor valid UTF-8 is read as Windows-1252, and a damaged
// character becomes U+FFFD. A NUL left in the result means that the bytes were not text.
DecodedText decode_text(std::string_view bytes);

// The reverse of decode_text. A character that the encoding lacks becomes "?".
std::string encode_text(std::string_view text, const TextFormat& format);

// Converts from a known encoding. A damaged character becomes U+FFFD.
std::string to_utf8(std::string_view bytes, const std::string& encoding);

// The functions above load ICU, for which the referee and the players start too often. They use those below.

inline std::string with_unix_line_ends(std::string text) {
    return replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
}

// As decode_text's text, for what comes through a pipe: UTF-8, or else Latin-1.
inline std::string piped_text(std::string_view bytes) {
    bytes.remove_prefix(bytes.starts_with("\uFEFF") ? 3 : 0);
    const bool is_latin1 = !is_utf8(bytes);
    std::string text;
    for (const unsigned char byte : bytes) {
        const bool widens = is_latin1 && byte >= 0x80;
        text.append(widens ? 1 : 0, byte < 0xC0 ? '\xC2' : '\xC3');
        text += static_cast<char>(widens ? byte & 0xBFU : byte);
    }
    return with_unix_line_ends(std::move(text));
}

}  // namespace arbiter
