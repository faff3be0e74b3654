#include "games/game.hpp"

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/search_state.hpp"

namespace arbiter {

std::vector<std::string> Game::openings(std::size_t /*count*/, int /*moves*/, std::uint64_t /*seed*/) const {
    throw InputError(name() + " is not played on a board, so it has no openings");
}

std::unique_ptr<SearchState> Game::search_state(const Position& /*position*/) const {
    return nullptr;
}

Picture Game::picture(const Position& start) const {
    const RuleList list = rules();
    Rules by_name(list.begin(), list.end());
    const std::int64_t rows = parse_integer(by_name["rows"]).value_or(0);
    const std::int64_t columns = parse_integer(by_name["columns"]).value_or(0);
    const std::vector<std::string> words = split_words(start.text);
    const bool is_board = words.size() == 2 && words[0].find_first_not_of("XO.") == std::string::npos &&
                          std::ssize(words[0]) == rows * columns;
    return {is_board ? Picture::Kind::board : Picture::Kind::text, columns};
}

std::optional<Value> outcome_for(const Position& position, Seat seat) {
    return position.outcome ? std::optional(for_seat(*position.outcome, position, seat)) : std::nullopt;
}

std::optional<Score> score_for(const Game& game, const Position& position, Seat seat) {
    const std::optional<Score> score = position.outcome ? game.score(position) : std::nullopt;
    return score && seat != position.mover ? Score{score->opponent, score->own} : score;
}

Value value_for(const Game& game, const Position& position, Seat seat) {
    return for_seat(game.value(position), position, seat);
}

Value value_of_move(const Game& game, const Position& position, Move move) {
    return value_for(game, game.apply(position, move), position.mover);
}

Frame frame_of(const Game& game, Picture::Kind kind, const Position& position) {
    if (kind == Picture::Kind::text) {
        return split(game.draw(position), '\n');
    }
    if (kind == Picture::Kind::board) {
        return position.text.substr(0, position.text.find(' '));
    }
    return counts_in(position);
}

std::vector<std::int64_t> counts_in(const Position& position) {
    std::vector<std::int64_t> counts;
    counts.reserve(position.text.size() / 2 + 1);
    counts.push_back(0);
    for (const char letter : position.text) {
        if (letter == ' ') {
            counts.push_back(0);
        } else {
            counts.back() = counts.back() * 10 + (letter - '0');
        }
    }
    return counts;
}

}  // namespace arbiter
