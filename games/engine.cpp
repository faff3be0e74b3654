#include "games/engine.hpp"

#include <algorithm>
#include <charconv>

#include "common/text.hpp"

namespace arbiter {

std::pair<std::string, std::vector<std::pair<std::string, double>>> Engine::chances(
    std::string_view /*view*/) const {
    throw InputError("the worth of a move in {} is not known exactly", name_);
}

double Engine::exact_chance(Seat /*seat*/, const Side& /*own*/, const std::string& /*opponent*/) const {
    throw std::logic_error(name_ + " is not solved");
}

void Engine::refuse_view(std::string_view view) const {
    throw InputError("{} is not a turn of {} under these rules", excerpt(view), name_);
}

std::vector<int> Engine::numbers_in(std::string_view view, std::size_t count, int most) const {
    std::vector<int> numbers(count);
    std::string_view rest = trim(view);
    for (int& number : numbers) {
        const auto [end, error] = std::from_chars(rest.begin(), rest.end(), number);
        if (error != std::errc() || number < 0 || number > most) {
            refuse_view(view);
        }
        rest = trim({end, rest.end()});
    }
    if (!rest.empty()) {
        refuse_view(view);
    }
    return numbers;
}

std::string draw_frame(const Engine::Traits& traits, const std::vector<std::string>& frame) {
    if (traits.columns == 0) {
        return join(frame, "\n") + "\n";
    }
    const int width = traits.names_cells ? 3 : 6;
    std::string text;
    for (int column = 0; column <= traits.columns && traits.names_cells; ++column) {
        text += column == 0 ? "    " : fmt::format("{:>3}{}", column, column == traits.columns ? "\n\n" : "");
    }
    for (int cell = 0; cell < std::ssize(frame); ++cell) {
        if (traits.names_cells && cell % traits.columns == 0) {
            text += fmt::format("{:>2}  ", cell / traits.columns + 1);
        }
        text += fmt::format("{:>{}}{}", frame[cell], width, (cell + 1) % traits.columns == 0 ? "\n" : "");
    }
    return text;
}

std::string in_a_hundred(double chance) {
    return format_decimal(100 * chance, chance < 0.0095 || chance > 0.995 ? 2 : chance < 0.095 ? 1 : 0);
}

}  // namespace arbiter
