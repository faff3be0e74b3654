#include "harness/intake/unicode_names.hpp"

#include <unicode/translit.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "common/encoding.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::size_t longest_extension = 10;

// Loading it takes tens of milliseconds, so that waits for the first name that is not ASCII.
const icu::Transliterator& latin_to_ascii() {
    static UErrorCode status = U_ZERO_ERROR;
    static const std::unique_ptr<icu::Transliterator> transliterator(
        icu::Transliterator::createInstance("Latin-ASCII; NFKD", UTRANS_FORWARD, status));
    if (!transliterator) {
        throw std::runtime_error(std::string("cannot load ICU's transliterator: ") + u_errorName(status));
    }
    return *transliterator;
}

// In lower case, and as ASCII letters if there are such for it: "Ü" is "u", "ß" is "ss", and "Й" is "й".
std::string folded_letter(UChar32 letter) {
    icu::UnicodeString text(u_tolower(letter));
    std::string lower;
    if (text.toUTF8String(lower).size() == 1) {
        return lower;
    }
    latin_to_ascii().transliterate(text);
    std::string ascii;
    ascii = lower_case(text.toUTF8String(ascii));
    return ascii.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos ? ascii : lower;
}

}  // namespace

Utf8Locale::Utf8Locale() {
    static locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = ::uselocale(utf8);
}

Utf8Locale::~Utf8Locale() {
    ::uselocale(before_);
}

std::string clean_name(std::string_view name, std::size_t longest) {
    std::string text = is_utf8(name) ? std::string(name) : decode_text(name).text;
    std::ranges::replace(text, '\n', ' ');
    std::ranges::replace(text, '\t', ' ');
    std::ranges::replace(text, '/', '_');
    text = printable(text);
    if (text.size() > longest) {
        const std::string extension = fs::path(text).extension();
        text.resize(longest - longest_extension);
        while (!is_utf8(text)) {
            text.pop_back();
        }
        text += extension.size() <= longest_extension ? extension : "";
    }
    return text.empty() || text == "." || text == ".." ? "_" + text : text;
}

std::string from_zip_name(std::string_view name) {
    // Code page 850 has its accented letters where Windows-1252 has mostly punctuation.
    const bool is_from_dos = !is_utf8(name) && std::ranges::any_of(name, [](unsigned char letter) {
        return letter >= 0x80 && letter <= 0xA5;
    });
    return is_from_dos ? to_utf8(name, Encoding::cp850) : std::string(name);
}

std::vector<std::string> folded_words(std::string_view name) {
    std::string folded;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t begin = at;
        UChar32 letter = 0;
        U8_NEXT(name, at, name.size(), letter);  // NOLINT(bugprone-inc-dec-in-conditions)
        const bool is_combining_accent = letter >= 0x300 && letter <= 0x36F;
        if (letter <= 0) {
            folded += name.substr(begin, at - begin);  // names that differ in invalid bytes stay different
        } else if (!is_combining_accent) {
            folded += u_hasBinaryProperty(letter, UCHAR_POSIX_ALNUM) ? folded_letter(letter) : " ";
        }
    }
    return split_words(folded);
}

}  // namespace arbiter
