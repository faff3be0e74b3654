#include "harness/intake/unicode_names.hpp"

#include <iconv.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "common/encoding.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::size_t longest_extension = 10;

// Empty where it has no such spelling. ICU's transliterator takes 14 ms and 4 MB to make, and keeps "ª".
std::string in_ascii(std::string text) {
    const Utf8Locale locale;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static iconv_t converter = ::iconv_open("ASCII//TRANSLIT", "UTF-8");
    std::string ascii(4 * text.size(), '\0');
    std::array<char*, 2> next{text.data(), ascii.data()};
    std::array<std::size_t, 2> left{text.size(), ascii.size()};
    const bool failed = ::iconv(converter, next.data(), left.data(), &next[1], &left[1]) == SIZE_MAX;
    return failed ? "" : ascii.substr(0, ascii.size() - left[1]);
}

// In lower case, and as ASCII letters if there are such for it: "Ü" is "u", "ß" is "ss", and "Й" is "й".
std::string folded_letter(UChar32 letter) {
    std::string lower;
    icu::UnicodeString(u_tolower(letter)).toUTF8String(lower);
    const std::string ascii = lower.size() > 1 ? lower_case(in_ascii(lower)) : "";
    return !ascii.empty() && ascii.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos
               ? ascii
               : lower;
}

}  // namespace

Utf8Locale::Utf8Locale() {
    static locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = ::uselocale(utf8);
}

Utf8Locale::~Utf8Locale() {
    ::uselocale(before_);
}

std::string composed(std::string_view name) {
    std::string text;
    icu::StringByteSink<std::string> sink(&text);
    UErrorCode status = U_ZERO_ERROR;
    icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, name, sink, nullptr, status);
    return text;
}

std::string clean_name(std::string_view name, std::size_t longest) {
    std::string text = composed(is_utf8(name) ? std::string(name) : decode_text(name).text);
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
    return is_from_dos ? to_utf8(name, "CP850") : std::string(name);
}

std::vector<std::string> folded_words(std::string_view written) {
    const std::string name = composed(written);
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

std::string folded_name(std::string_view name) {
    return join(folded_words(name), "");
}

}  // namespace arbiter
