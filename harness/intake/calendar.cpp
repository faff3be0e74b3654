#include "harness/intake/calendar.hpp"

#include <fmt/core.h>
#include <unicode/basictz.h>
#include <unicode/dtfmtsym.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <regex>
#include <set>
#include <span>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

using namespace std::chrono;

// Making a zone takes far longer than asking it. Threads may share one, since asking does not change it.
const icu::TimeZone& zone_named(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, std::unique_ptr<icu::TimeZone>> zones;
    const std::scoped_lock lock(mutex);
    if (!zones.contains(name)) {
        std::unique_ptr<icu::TimeZone> zone(
            icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
        if (*zone == icu::TimeZone::getUnknown()) {
            return icu::TimeZone::getUnknown();  // not kept, since anyone may type a new name
        }
        zones.emplace(name, std::move(zone));
    }
    return *zones.at(name);
}

// Folded, with a space on each side of each word, and with each number a word of its own.
std::string spaced(std::string_view text) {
    std::string result = " ";
    for (const std::string& word : folded_words(text)) {
        for (std::size_t at = 0; at < word.size(); ++at) {
            const bool changes = at > 0 && is_digits(word.substr(at, 1)) != is_digits(word.substr(at - 1, 1));
            result += changes ? std::string{' ', word[at]} : std::string{word[at]};
        }
        result += ' ';
    }
    return result;
}

struct DateWords {
    std::vector<std::string> months;    // twelve as in a date, and then twelve as they stand alone
    std::vector<std::string> weekdays;  // from Sunday
    std::vector<std::string> half_days;
};

std::vector<DateWords> load_date_words() {
    std::vector<DateWords> languages;
    std::int32_t count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(locales, count)) {
        UErrorCode status = U_ZERO_ERROR;
        if (*locale.getCountry() != '\0') {
            continue;
        }
        const icu::DateFormatSymbols symbols(locale, status);
        const auto add = [&](std::vector<std::string>& words, const icu::UnicodeString* names) {
            for (const icu::UnicodeString& name : std::span(names, count)) {
                if (std::string text; !name.toUTF8String(text).empty()) {
                    words.push_back(spaced(text));
                }
            }
        };
        DateWords& words = languages.emplace_back();
        add(words.months, symbols.getMonths(count));
        add(words.months,
            symbols.getMonths(count, icu::DateFormatSymbols::STANDALONE, icu::DateFormatSymbols::WIDE));
        add(words.weekdays, symbols.getWeekdays(count));
        add(words.half_days, symbols.getAmPmStrings(count));
    }
    return languages;
}

// The ways to read `text` in one language. `numbers` are the year, the day, the hour and the minute.
void add_readings(const DateWords& language, const std::string& text, const std::vector<std::string>& numbers,
                  std::set<std::string>& readings) {
    const auto says = [&](const std::string& words) { return text.find(words) != std::string::npos; };
    if (std::ranges::none_of(language.weekdays, says)) {
        return;
    }
    const char* half_day = says(" pm ") || says(" p m ") || says(language.half_days.at(1))   ? "pm"
                           : says(" am ") || says(" a m ") || says(language.half_days.at(0)) ? "am"
                                                                                             : "";
    for (std::size_t month = 0; month < language.months.size(); ++month) {
        const auto time = !says(language.months[month])
                              ? std::nullopt
                              : parse_timestamp(fmt::format("{}-{}-{} {}:{} {}", numbers[0], month % 12 + 1,
                                                            numbers[1], numbers[2], numbers[3], half_day));
        if (time && says(language.weekdays.at(weekday(floor<days>(time->clock)).c_encoding()))) {
            readings.insert(format_timestamp(*time));
        }
    }
}

// Dots put the day first wherever they are used, but slashes and dashes do not.
std::string with_year_first(const std::string& text) {
    static const std::regex numbers(R"(^(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4})\b)");
    std::smatch date;
    if (!std::regex_search(text, date, numbers)) {
        return text;
    }
    const int first = std::stoi(date[1]);
    const int second = std::stoi(date[3]);
    const bool is_day_first = date[2] == "." || first > 12;
    if (!is_day_first && second <= 12 && first != second) {
        throw InputError("{0} could be {1}-{2:02}-{3:02} or {1}-{3:02}-{2:02}; write the year first",
                         excerpt(text), date.str(4), first, second);
    }
    return date.format(is_day_first ? "$4-$3-$1$'" : "$4-$1-$3$'");
}

// In the form "-12:00". Anywhere on Earth, a day ends last at that offset.
std::string with_plain_offset(const std::string& text) {
    static const std::regex anywhere(R"( \(?(aoe|anywhere on earth)\)?$)", std::regex::icase);
    static const std::regex offset(R"( \(?(?:utc|gmt) ?([+-]) ?(\d\d?)(?::?(\d\d))?\)?$)", std::regex::icase);
    std::string named = std::regex_replace(replace_all(text, "\u2212", "-"), anywhere, " UTC-12");
    std::smatch found;
    if (!std::regex_search(named, found, offset)) {
        return named;
    }
    // An offset is read only after a time.
    const std::string before = found.prefix();
    const std::optional<Timestamp> time = parse_timestamp(before);
    return fmt::format("{}{} {}{:0>2}:{:0>2}", before, time && time->span == days(1) ? " 23:59" : "",
                       found.str(1), found.str(2), found.str(3));
}

}  // namespace

std::optional<TypedDate> parse_typed_date(std::string_view text) {
    static const std::regex end_of_day(R"(([ T])24[:.]00(:00)?\b)");
    constexpr std::size_t longest = 200;
    if (text.size() > longest) {
        return std::nullopt;
    }
    const std::string plain =
        with_plain_offset(std::regex_replace(with_year_first(std::string(text)), end_of_day, "$0123:59"));
    const std::size_t gap = plain.rfind(' ');
    const std::optional<Timestamp> whole = parse_timestamp(plain);
    const std::optional<Timestamp> time = whole ? whole : parse_timestamp(plain.substr(0, gap));
    if (!time) {
        return std::nullopt;
    }
    TypedDate date{*time, whole ? "" : plain.substr(gap + 1)};
    if (!whole && !is_time_zone(date.zone)) {
        throw InputError("{} is not the name of a time zone, as America/Los_Angeles is", excerpt(date.zone));
    }
    date.time.clock += time->span - seconds(1);
    return date;
}

bool is_time_zone(const std::string& name) {
    return (name == "UTC" || name.find('/') != std::string::npos) &&
           zone_named(name) != icu::TimeZone::getUnknown();
}

Timestamp in_zone(const Timestamp& timestamp, const std::string& zone) {
    const local_seconds clock = timestamp.clock - timestamp.offset.value_or(minutes(0));
    std::int32_t standard = 0;
    std::int32_t saving = 0;
    UErrorCode status = U_ZERO_ERROR;
    zone_named(zone).getOffset(duration<double, std::milli>(clock.time_since_epoch()).count(),
                               static_cast<UBool>(!timestamp.offset), standard, saving, status);
    const auto offset = duration_cast<minutes>(milliseconds(standard + saving));
    return {timestamp.offset ? clock + offset : clock, offset, timestamp.span};
}

std::optional<Timestamp> parse_long_timestamp(std::string_view text) {
    if (const std::optional<Timestamp> english = parse_timestamp(text)) {
        return english;
    }
    const std::string words = spaced(text);
    std::vector<std::string> numbers = split_words(words);
    std::erase_if(numbers, [](const std::string& word) { return !is_digits(word); });
    if (numbers.size() == 5 && numbers[0].size() == 4) {
        numbers.erase(numbers.begin() + 1);  // in "2025年10月10日", "10月" is the month's name
    }
    if (numbers.size() != 4) {
        return std::nullopt;
    }
    if (numbers[1].size() == 4) {
        std::swap(numbers[0], numbers[1]);
    }
    static const std::vector<DateWords> languages = load_date_words();
    std::set<std::string> readings;
    for (const DateWords& language : languages) {
        add_readings(language, words, numbers, readings);
    }
    // Written without its seconds again, a deadline lasts to the end of its minute.
    return readings.size() == 1 ? parse_timestamp(readings.begin()->substr(0, readings.begin()->rfind(':')))
                                : std::nullopt;
}

}  // namespace arbiter
