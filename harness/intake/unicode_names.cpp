#include "harness/intake/unicode_names.hpp"

#include <iconv.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cwchar>
#include <cwctype>

#include "common/encoding.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::size_t longest_extension = 10;

// Empty where the text cannot be converted.
std::string converted(std::string_view text, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return "";
    }
    std::string result(4 * text.size(), '\0');
    char* in = const_cast<char*>(text.data());
    char* out = result.data();
    std::size_t in_left = text.size();
    std::size_t out_left = result.size();
    const bool failed = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX;
    iconv_close(converter);
    result.resize(failed ? 0 : result.size() - out_left);
    return result;
}

std::string folded_letter(wchar_t letter) {
    std::string text(MB_CUR_MAX, '\0');
    std::mbstate_t state{};
    const std::size_t size = std::wcrtomb(text.data(), static_cast<wchar_t>(std::towlower(letter)), &state);
    text.resize(size == SIZE_MAX ? 0 : size);
    if (text.size() <= 1) {
        return text;
    }
    const std::string latin = converted(text, "UTF-8", "ASCII//TRANSLIT");
    const bool has_latin =
        !latin.empty() && std::ranges::all_of(latin, [](char c) { return std::isalpha(c); });
    return has_latin ? lower_case(latin) : text;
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
    // Its accented letters lie where Windows-1252 has only punctuation.
    const bool is_from_dos = !is_utf8(name) && std::ranges::any_of(name, [](unsigned char letter) {
        return letter >= 0x80 && letter <= 0xA5;
    });
    const std::string text = is_from_dos ? converted(name, "CP850", "UTF-8") : "";
    return text.empty() ? std::string(name) : text;
}

std::vector<std::string> folded_words(std::string_view name) {
    const Utf8Locale locale;
    std::string folded;
    std::mbstate_t state{};
    while (!name.empty()) {
        wchar_t letter = 0;
        const std::size_t size = std::mbrtowc(&letter, name.data(), name.size(), &state);
        if (size == 0 || size > name.size()) {
            folded += name[0];
            name.remove_prefix(1);
            state = {};
            continue;
        }
        const bool is_accent = letter >= 0x300 && letter <= 0x36F;
        if (!is_accent) {
            folded += std::iswalnum(letter) != 0 ? folded_letter(letter) : " ";
        }
        name.remove_prefix(size);
    }
    return split_words(folded);
}

}  // namespace arbiter
