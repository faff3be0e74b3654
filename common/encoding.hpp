#pragma once

#include <string>
#include <string_view>

namespace arbiter {

enum class Encoding { utf8, utf16le, utf16be, utf32le, utf32be, windows1252, cp850 };

std::string_view name_of(Encoding encoding);  // "UTF-8", "UTF-16LE", "Windows-1252"

// How a text file was saved.
struct TextFormat {
    Encoding encoding = Encoding::utf8;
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
std::string to_utf8(std::string_view bytes, Encoding encoding);

// Turns "\r\n" and "\r" into "\n".
std::string with_unix_line_ends(std::string text);

}  // namespace arbiter
