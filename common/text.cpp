#include "common/text.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>  // only macros, so that the referee and the players need not load ICU

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "common/error.hpp"

namespace arbiter {
namespace {

constexpr std::string_view spaces = " \t\r\n\f\v";

struct Character {
    UChar32 code = 0;
    std::size_t length = 0;  // 0 where the bytes are not UTF-8
};

Character first_character(std::string_view bytes) {
    Character first;
    U8_NEXT(bytes, first.length, bytes.size(), first.code);  // NOLINT(bugprone-inc-dec-in-conditions)
    return first.code < 0 ? Character{} : first;
}

bool is_printable(UChar32 code) {
    const bool control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
    const bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    const bool refused_by_xml = code == 0xFFFE || code == 0xFFFF;
    return !control && !reorders_text && !refused_by_xml;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string lower_case(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string capitalised(std::string_view text) {
    std::string first(text.substr(0, 1));
    boost::to_upper(first, std::locale::classic());
    return first.append(text.substr(first.size()));
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return boost::join(parts, separator);
}

std::string shell_word(const std::string& text) {
    const bool is_plain =
        !text.empty() &&
        lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_./") == std::string::npos;
    return is_plain ? text : "'" + replace_all(text, "'", R"('\'')") + "'";
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    boost::replace_all(text, from, to);
    return text;
}

bool mentions(std::string_view text, std::string_view phrases) {
    return std::ranges::any_of(split(phrases, '|'), [&](const std::string& phrase) {
        // Unlike find, it is quick where the phrase's first letter is common.
        return !text.empty() && ::memmem(text.data(), text.size(), phrase.data(), phrase.size()) != nullptr;
    });
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> fields;
    for (std::size_t begin = 0; !text.empty() && begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        fields.emplace_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return fields;
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (auto begin = text.find_first_not_of(spaces); begin != std::string_view::npos;) {
        const auto end = text.find_first_of(spaces, begin);
        words.emplace_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(spaces, end);
    }
    return words;
}

// Boost's split_unix does not fit: it drops empty words, and lets either kind of quote close the other.
std::vector<std::string> split_command(std::string_view line, Backslash backslash) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (quote == 0 && spaces.find(letter) != std::string_view::npos) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) {
            words.emplace_back();
        }
        const bool escapes = backslash == Backslash::escapes && letter == '\\' && at + 1 < line.size() &&
                             (quote == 0 || (quote == '"' && (line[at + 1] == '"' || line[at + 1] == '\\')));
        if (escapes) {
            words.back() += line[++at];
        } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    if (quote != 0) {
        throw InputError("a quote is not closed in " + excerpt(line, 200));
    }
    return words;
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<double> parse_number(std::string_view text) {
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() && std::isfinite(number)
               ? std::optional(number + 0.0)
               : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return number;
}

std::string printable(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const auto [code, length] = first_character(bytes);
        if (bytes.starts_with("\r\n")) {
            bytes.remove_prefix(1);
        } else if (length > 0 && is_printable(code)) {
            text += bytes.substr(0, length);
            bytes.remove_prefix(length);
        } else {
            text += fmt::format("\\x{:02X}", static_cast<unsigned char>(bytes[0]));
            bytes.remove_prefix(1);
        }
    }
    return text;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t length = first_character(bytes).length;
        if (length == 0) {
            return false;
        }
        bytes.remove_prefix(length);
    }
    return true;
}

std::string excerpt(std::string_view bytes, std::size_t most) {
    std::size_t end = 0;
    while (end < std::min(most, bytes.size())) {
        end += std::max<std::size_t>(1, first_character(bytes.substr(end)).length);
    }
    return fmt::format("\"{}{}\"", replace_all(printable(bytes.substr(0, end)), "\n", "\\n"),
                       end < bytes.size() ? "..." : "");
}

bool is_slip_for(std::string_view word, std::string_view meant) {
    return edit_distance(lower_case(word), lower_case(meant)) <= 1 + meant.size() / 8;
}

std::string last_unindented_line(std::string_view text) {
    // Python's message follows the last frame, and may have several lines.
    const std::size_t frame = text.rfind("\n  File \"");
    std::vector<std::string> lines = split(text.substr(frame == std::string::npos ? 0 : frame), '\n');
    std::erase_if(lines,
                  [](const std::string& line) { return line.empty() || trim(line.substr(0, 1)).empty(); });
    return lines.empty() ? "" : frame == std::string::npos ? lines.back() : lines.front();
}

std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
    std::optional<std::string> nearest;
    std::size_t least = std::max<std::size_t>(2, word.size() / 2) + 1;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(lower_case(word), lower_case(candidate));
        if (distance < least && !word.empty()) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates,
                         const std::string& otherwise) {
    const auto nearest = nearest_word(word, candidates);
    return nearest ? "did you mean \"" + *nearest + "\"?" : otherwise;
}

std::string count_of(std::int64_t count, std::string_view singular) {
    return fmt::format("{} {}{}", with_commas(count), singular, count == 1 ? "" : "s");
}

std::string format_decimal(double number, int decimals) {
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
    }
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string with_commas(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > (number < 0 ? 4U : 3U); at -= 3) {
        digits.insert(at - 3, ",");
    }
    return digits;
}

}  // namespace arbiter
