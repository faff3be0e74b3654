#include "common/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

struct Unit {
    std::string_view spellings;
    double size;
};

std::int64_t parse_quantity(std::string_view text, std::initializer_list<Unit> units,
                            std::string_view examples) {
    const std::string plain = replace_all(lower_case(trim(text)), "\u00A0", " ");
    const std::size_t digits = std::min(plain.find_first_not_of("0123456789."), plain.size());
    double number = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + digits, number);
    if (error != std::errc{} || end != plain.data() + digits) {
        throw InputError("{} is not an amount; write it like {}", excerpt(text), examples);
    }
    const std::string_view name = trim(std::string_view(plain).substr(digits));
    if (name.empty()) {
        throw InputError("{} has no unit; write it like {}", excerpt(text), examples);
    }
    for (const Unit& unit : units) {
        if (std::ranges::count(split_words(unit.spellings), name) == 0) {
            continue;
        }
        if (number * unit.size > 1e15) {
            throw InputError("{} is too large", excerpt(text));
        }
        return std::llround(number * unit.size);
    }
    throw InputError("{} has an unknown unit; write it like {}", excerpt(text), examples);
}

std::string rounded(double number, int decimals, std::string_view unit) {
    const double scale = std::pow(10, decimals);
    return fmt::format("{} {}", std::round(number * scale) / scale, unit);
}

}  // namespace

Duration parse_duration(std::string_view text) {
    return Duration(parse_quantity(text,
                                   {{"ms msec msecs millisecond milliseconds", 1e3},
                                    {"s sec secs second seconds", 1e6},
                                    {"m min mins minute minutes", 60e6},
                                    {"h hour hours", 3600e6},
                                    {"d day days", 86400e6}},
                                   "1s, 1.5s or 500ms"));
}

Bytes parse_bytes(std::string_view text) {
    return parse_quantity(text,
                          {{"b byte bytes", 1},
                           {"k kb kib kilobytes", kibibyte},
                           {"m mb mib megabyte megabytes", mebibyte},
                           {"g gb gib gigabyte gigabytes", gibibyte}},
                          "64KiB, 256MiB or 1GiB");
}

std::string format_duration(Duration duration) {
    const auto micros = static_cast<double>(duration.count());
    return micros < 999'500 ? rounded(micros / 1e3, micros < 1e4 ? 1 : 0, "ms")
                            : rounded(micros / 1e6, 2, "s");
}

std::string format_bytes(Bytes bytes) {
    const auto amount = static_cast<double>(bytes);
    if (bytes >= gibibyte) {
        return rounded(amount / gibibyte, 2, "GiB");
    }
    if (bytes >= mebibyte) {
        return rounded(amount / mebibyte, 1, "MiB");
    }
    return bytes >= kibibyte ? rounded(amount / kibibyte, 1, "KiB") : count_of(bytes, "byte");
}

}  // namespace arbiter
