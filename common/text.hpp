#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);   // ASCII letters only
std::string capitalised(std::string_view text);  // ASCII letters only
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// One word of a shell's command, in quotes where it needs them.
std::string shell_word(const std::string& text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// Whether the text holds any of the phrases, which have "|" between them.
bool mentions(std::string_view text, std::string_view phrases);

// Keeps empty fields, but an empty text has none.
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);

// Splits a command line at the spaces outside quotes, and expands nothing. Throws InputError if one is not
// closed.
enum class Backslash { literal, escapes };
std::vector<std::string> split_command(std::string_view line, Backslash backslash = Backslash::escapes);

bool is_digits(std::string_view text);  // false for an empty text

// Decimal digits with an optional sign and nothing else. Empty when that is not so, or on overflow.
std::optional<std::int64_t> parse_integer(std::string_view text);

// The same for a finite number such as 2.5 or 1e-3.
std::optional<double> parse_number(std::string_view text);

// Makes any bytes safe to print: invalid UTF-8, and control characters other than newline and tab, become
// \xNN.
std::string printable(std::string_view bytes);
bool is_utf8(std::string_view bytes);

// The start of any bytes, printable, on one line and in double quotes.
std::string excerpt(std::string_view bytes, std::size_t most = 60);

// Of a trace, the line that names the exception.
std::string last_unindented_line(std::string_view text);

// Whether `word` is `meant` with a typing slip.
bool is_slip_for(std::string_view word, std::string_view meant);

// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& candidates);

// 'did you mean "nearest"?', or `otherwise` where no candidate is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates,
                         const std::string& otherwise);

// "1 chip", "1,984 chips".
std::string count_of(std::int64_t count, std::string_view singular);
std::string with_commas(std::int64_t number);

// At most this many decimals, without trailing zeros or an exponent.
std::string format_decimal(double number, int decimals);

}  // namespace arbiter
