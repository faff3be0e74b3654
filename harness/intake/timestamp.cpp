#include "harness/intake/timestamp.hpp"

#include <fmt/chrono.h>
#include <unicode/gregocal.h>
#include <unicode/smpdtfmt.h>

#include <array>
#include <cmath>
#include <mutex>
#include <regex>

#include "common/text.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

// ICU's patterns, for the words that `plain_words` leaves. None has the month as a number before the year.
constexpr std::array date_patterns{u"y M d", u"MMM d y", u"d MMM y"};
constexpr std::array<std::pair<const char16_t*, seconds>, 8> time_patterns{{
    {u" H m s", 1s},
    {u" H m", 1min},
    {u" h m a", 1min},
    {u"", 24h},
    {u" h m s a", 1s},
    {u" K m a", 1min},  // "0:30 am"
    {u" K m s a", 1s},
    {u" h a", 1min},
}};

// Takes "Z", "UTC", "+0200" or "-07:00" off the end of a time.
std::optional<minutes> take_offset(std::string& text) {
    static const std::regex form(R"((.*)(?:z|utc|gmt)|(.*:.*)([+-])(\d\d):?([0-5]\d)?)");
    std::smatch found;
    if (!std::regex_match(text, found, form)) {
        return std::nullopt;
    }
    const minutes offset =
        hours(parse_integer(found.str(4)).value_or(0)) + minutes(parse_integer(found.str(5)).value_or(0));
    if (offset > 14h) {
        return std::nullopt;
    }
    const bool is_west = found[3] == "-";
    text = found.str(1) + found.str(2);
    return is_west ? -offset : offset;
}

// "sat 11th sept. 2025 at 905p.m." is "11 sep 2025 9 05 pm".
std::string plain_words(std::string text) {
    static const std::array<std::pair<std::regex, const char*>, 6> rewrites{{
        {std::regex(R"((:\d+:\d+)\.\d+)"), "$1"},
        {std::regex(R"(([ap])\.m\.)"), "$1m"},
        {std::regex(R"((\d+|[a-z]+)(?:[-/:_., ]|\xC2\xA0|\xE2\x80\xAF)*)"), "$1 "},
        {std::regex(R"(\b(a?t|st|nd|rd|th|(mon|tues?|wed(nes)?|thur?s?|fri|sat(ur)?|sun)(day)?) )"), ""},
        {std::regex(R"(\b(jan|feb|aug|sep|oct|nov|dec)[a-z]+)"), "$1"},
        {std::regex(R"(^((?:\w+ ){3}\d\d?)(\d\d ([ap]m )?)$)"), "$1 $2"},
    }};
    for (const auto& [from, to] : rewrites) {
        text = std::regex_replace(text, from, to);
    }
    return std::string(trim(text));
}

std::optional<Timestamp> read_by_patterns(const icu::UnicodeString& words) {
    // Making a format takes milliseconds, so threads share one.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    UErrorCode status = U_ZERO_ERROR;
    static icu::SimpleDateFormat format(u"", icu::Locale::getUS(), status);
    static icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), icu::Locale::getUS(), status);
    calendar.setGregorianChange(-HUGE_VAL, status);  // as in std::chrono, no year is Julian
    calendar.setLenient(0);
    for (const auto& [time, span] : time_patterns) {
        for (const char16_t* date : date_patterns) {
            format.applyPattern(icu::UnicodeString(date) + time);
            icu::ParsePosition end;
            calendar.clear();
            format.parse(words, calendar, end);
            status = U_ZERO_ERROR;
            const milliseconds clock(std::llround(calendar.getTime(status)));
            if (end.getIndex() == words.length() && U_SUCCESS(status) != 0) {
                return Timestamp{.clock = local_seconds(floor<seconds>(clock)), .span = span};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Timestamp> parse_timestamp(std::string_view text) {
    constexpr std::size_t longest = 200;  // std::regex recurses for each character
    std::string plain = lower_case(trim(text));
    if (plain.size() > longest) {
        return std::nullopt;
    }
    const std::optional<minutes> offset = take_offset(plain);
    const std::string words = plain_words(plain);
    // ICU would take a year of any length, and so "01/02/03".
    static const std::regex shape(
        R"((\d{4} \d\d? \d\d?|([a-z]+ \d\d?|\d\d? [a-z]+) \d{4})( \d\d?)*( [ap]m)?)");
    std::optional<Timestamp> timestamp =
        std::regex_match(words, shape) ? read_by_patterns(icu::UnicodeString::fromUTF8(words)) : std::nullopt;
    if (timestamp) {
        timestamp->offset = offset;
    }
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
