#include "games/built_in_game.hpp"

#include "common/text.hpp"

namespace arbiter {

std::optional<Move> parse_any_integer(std::string_view text) {
    text = trim(text);
    if (const auto number = parse_integer(text)) {
        return number;
    }
    const bool negative = text.starts_with('-');
    if (!is_digits(text.substr(negative || text.starts_with('+') ? 1 : 0))) {
        return std::nullopt;
    }
    return negative ? std::numeric_limits<Move>::min() : std::numeric_limits<Move>::max();
}

std::string spell_number(std::int64_t number, std::int64_t lowest, std::int64_t highest) {
    return std::to_string(number) + (number == highest ? " or more" : number == lowest ? " or less" : "");
}

void refuse_position(std::string_view text, const std::string& reason) {
    throw InputError("{} is not a position: {}", excerpt(text), reason);
}

std::string in_rows(std::string_view cells, int columns) {
    std::string rows;
    for (std::size_t cell = 0; cell < cells.size(); cell += columns) {
        rows.append(cell == 0 ? "" : "/").append(cells.substr(cell, columns));
    }
    return rows;
}

}  // namespace arbiter
