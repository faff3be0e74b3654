#pragma once

// Names of files and people, in any script.

#include <clocale>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

// Sets this thread's locale to UTF-8 for its lifetime. libarchive converts names to and from that locale.
class Utf8Locale {
public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

private:
    locale_t before_;
};

// In Unicode's form NFC. macOS writes "é" as two characters, and most other systems as one.
std::string composed(std::string_view name);

// One name as printable UTF-8 on one line, without a slash and of at most `longest` bytes.
std::string clean_name(std::string_view name, std::size_t longest = 255);

// A name in a zip file as UTF-8. Windows writes such names in a DOS code page.
std::string from_zip_name(std::string_view name);

// For comparing people's names: in lower case, and without accents or punctuation.
std::vector<std::string> folded_words(std::string_view written);
// Those words run together, as Canvas writes a name.
std::string folded_name(std::string_view name);

}  // namespace arbiter
