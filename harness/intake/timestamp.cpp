// Any punctuation may separate the fields, whereas ICU needs a pattern for each layout, so they are split
// here.

#include "harness/intake/timestamp.hpp"

#include <fmt/chrono.h>
#include <langinfo.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "common/text.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::array<std::string_view, 6> fillers{"t", "at", "st", "nd", "rd", "th"};

struct Fields {
    std::vector<std::string> numbers;
    int month = 0;         // if it was given by name
    std::string half_day;  // "am" or "pm"
};

int number_in(std::string_view text) {
    return text.size() > 4 ? -1 : static_cast<int>(parse_integer(text).value_or(-1));
}

// Takes "Z", "UTC", "+0200" or "-07:00" off the end of a time.
std::optional<minutes> take_offset(std::string& text) {
    for (const std::string_view utc : {"z", "utc", "gmt"}) {
        if (text.ends_with(utc)) {
            text.erase(text.size() - utc.size());
            return minutes(0);
        }
    }
    const std::size_t sign = text.find_last_of("+-");
    if (sign == std::string::npos || text.find(':') > sign) {
        return std::nullopt;
    }
    const std::string figures = replace_all(text.substr(sign + 1), ":", "");
    const int amount = number_in(figures.size() == 2 ? figures + "00" : figures);
    if ((figures.size() != 2 && figures.size() != 4) || amount < 0 || amount > 1400 || amount % 100 > 59) {
        return std::nullopt;
    }
    const minutes offset = (hours(amount / 100) + minutes(amount % 100)) * (text[sign] == '-' ? -1 : 1);
    text.resize(sign);
    return offset;
}

// The position, from 1, of the English name that begins with `word`; 0 if there is none.
int find_name(std::string_view word, nl_item first, int count) {
    for (int index = 0; word.size() >= 3 && index < count; ++index) {
        if (lower_case(::nl_langinfo(first + index)).starts_with(word)) {
            return index + 1;
        }
    }
    return 0;
}

// False if the word has no place in a timestamp, or repeats a field.
bool take_word(std::string_view word, Fields& fields) {
    if (word == "am" || word == "pm") {
        return std::exchange(fields.half_day, word).empty();
    }
    if (const int month = find_name(word, MON_1, 12); month > 0) {
        return std::exchange(fields.month, month) == 0;
    }
    return std::ranges::count(fillers, word) > 0 || find_name(word, DAY_1, 7) > 0;
}

std::optional<Fields> split_fields(std::string_view text) {
    Fields fields;
    while (!text.empty()) {
        const std::string_view number = text.substr(0, text.find_first_not_of(digits));
        const std::string_view word = text.substr(0, text.find_first_not_of(letters));
        if (!number.empty()) {
            fields.numbers.emplace_back(number);
        } else if (word.empty() ? std::string_view(" -/:_.,").find(text[0]) == std::string_view::npos
                                : !take_word(word, fields)) {
            return std::nullopt;
        }
        text.remove_prefix(std::max({number.size(), word.size(), std::size_t{1}}));
    }
    return fields;
}

// Year, month, day and as much of the time as there is.
std::vector<std::string> year_first(const Fields& fields) {
    std::vector<std::string> parts = fields.numbers;
    if (fields.month > 0 && parts.size() >= 2) {
        std::swap(parts[0], parts[1]);
        parts.insert(parts.begin() + 1, std::to_string(fields.month));
    }
    if (parts.size() == 4 && (parts[3].size() > 2 || !fields.half_day.empty())) {
        // "1005 PM" in a file name, which cannot hold a colon, or "10 PM".
        const std::string time = parts[3].size() > 2 ? parts[3] : parts[3] + "00";
        parts[3] = time.substr(0, time.size() - 2);
        parts.push_back(time.substr(time.size() - 2));
    }
    return parts;
}

}  // namespace

std::optional<Timestamp> parse_timestamp(std::string_view text) {
    std::string plain = lower_case(trim(text));
    for (const auto& [from, to] :
         {std::pair{"\u00A0", " "}, {"\u202F", " "}, {"a.m.", "am"}, {"p.m.", "pm"}}) {
        plain = replace_all(plain, from, to);
    }
    Timestamp timestamp{.offset = take_offset(plain)};
    const std::optional<Fields> fields = split_fields(plain);
    if (!fields) {
        return std::nullopt;
    }
    std::vector<std::string> parts = year_first(*fields);
    const bool has_fraction = parts.size() == 7 && plain.find("." + parts[6]) != std::string::npos;
    if (parts.size() < 3 || parts.size() == 4 || (parts.size() > 6 && !has_fraction) ||
        parts[0].size() != 4) {
        return std::nullopt;
    }
    timestamp.span = parts.size() == 3 ? days(1) : parts.size() == 5 ? minutes(1) : seconds(1);
    parts.resize(6, "0");
    if (std::any_of(parts.begin() + 1, parts.end(),
                    [](const std::string& part) { return part.size() > 2; })) {
        return std::nullopt;
    }
    const year_month_day date{year(number_in(parts[0])), month(number_in(parts[1])),
                              day(number_in(parts[2]))};
    int hour = number_in(parts[3]);
    if (!date.ok() || hour > (fields->half_day.empty() ? 23 : 12) || number_in(parts[4]) > 59 ||
        number_in(parts[5]) > 59) {
        return std::nullopt;
    }
    if (!fields->half_day.empty()) {
        hour = hour % 12 + (fields->half_day == "pm" ? 12 : 0);
    }
    timestamp.clock =
        local_days(date) + hours(hour) + minutes(number_in(parts[4])) + seconds(number_in(parts[5]));
    return timestamp;
}

std::string format_timestamp(const Timestamp& timestamp) {
    std::string text =
        fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(timestamp.clock.time_since_epoch().count()));
    if (timestamp.offset) {
        const auto amount = abs(*timestamp.offset).count();
        text += fmt::format(" {}{:02}:{:02}", timestamp.offset->count() < 0 ? '-' : '+', amount / 60,
                            amount % 60);
    }
    return text;
}

std::string normalised_timestamp(std::string_view text) {
    const std::optional<Timestamp> timestamp = parse_timestamp(text);
    return timestamp ? format_timestamp(*timestamp) : "";
}

seconds operator-(const Timestamp& later, const Timestamp& earlier) {
    const minutes shift = later.offset && earlier.offset ? *later.offset - *earlier.offset : minutes(0);
    return later.clock - earlier.clock - shift;
}

}  // namespace arbiter
