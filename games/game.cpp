#include "games/game.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/text_search.hpp"

namespace arbiter {

std::optional<Seat> parse_seat(std::string_view text) {
    const std::int64_t number = parse_integer(text).value_or(std::ranges::find(seat_names, lower_case(text)) -
                                                             seat_names.begin() + 1);
    return number >= 1 && number <= most_seats ? std::optional(static_cast<Seat>(number - 1)) : std::nullopt;
}

std::vector<Seat> all_seats(int count) {
    std::vector<Seat> seats(count);
    std::ranges::generate(seats, [next = 0]() mutable { return static_cast<Seat>(next++); });
    return seats;
}

std::vector<Opening> Game::openings(std::size_t /*count*/, int /*moves*/, std::uint64_t /*seed*/) const {
    throw InputError(name() + " is not played on a board, so it has no openings");
}

std::optional<Solution> Game::solve(const Position& position, Goal goal, std::int64_t& work) const {
    if (solved() && (goal == Goal::value || !score(position))) {
        return Solution{value(position), best_move(position)};
    }
    return solve_by_text(*this, position, goal, work, 20 + std::ssize(position.text) / 2);
}

Solution Game::solve_or_refuse(const Position& position, Goal goal) const {
    constexpr std::size_t most_remembered = 50'000;
    const std::pair key(position.text, goal);
    if (const auto known = solutions_.find(key); known != solutions_.end()) {
        return known->second;
    }
    // The positions that follow one which the usual budget solves may each be harder than it.
    std::int64_t work = 4 * usual_work;
    const std::optional<Solution> solution = solve(position, goal, work);
    if (!solution) {
        throw InputError("{} is beyond the solver's reach", excerpt(position.text, 200));
    }
    if (solutions_.size() == most_remembered) {
        solutions_.clear();
    }
    return solutions_[key] = *solution;
}

Value Game::value(const Position& position) const {
    return position.outcome ? *position.outcome : solve_or_refuse(position, Goal::value).value;
}

Move Game::best_move(const Position& position) const {
    std::int64_t work = usual_work / 10;
    const auto widest =
        solved() ? solve_or_refuse(position, Goal::margin) : solve(position, Goal::margin, work);
    return widest ? widest->best : solve_or_refuse(position, Goal::value).best;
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
    return {.kind = is_board ? Picture::Kind::board : Picture::Kind::text,
            .columns = columns,
            .marks = marks_in(start)};
}

Frame Game::frame(Picture::Kind kind, const Position& position) const {
    if (kind == Picture::Kind::text) {
        return split(draw(position), '\n');
    }
    if (kind == Picture::Kind::board) {
        return position.text.substr(0, position.text.find(' '));
    }
    return counts_in(position);
}

std::optional<Value> outcome_for(const Position& position, Seat seat) {
    return position.outcome ? std::optional(for_seat(*position.outcome, position, seat)) : std::nullopt;
}

std::optional<Score> score_for(const Game& game, const Position& position, Seat seat) {
    const std::optional<Score> score = position.outcome ? game.score(position) : std::nullopt;
    return score && seat != position.mover ? Score{score->opponent, score->own} : score;
}

double lead_of(const Game& game, const Position& position, Seat seat) {
    const Score score = game.score(position).value_or(Score{});
    return seat == position.mover ? score.own - score.opponent : score.opponent - score.own;
}

bool are_within_reach(const Game& game, const std::vector<std::string>& positions) {
    return game.solved() || std::ranges::all_of(positions, [&](const std::string& text) {
               const Position position = game.parse_position(text);
               std::int64_t work = usual_work / 10;
               return position.outcome || game.solve(position, Goal::value, work);
           });
}

Value value_for(const Game& game, const Position& position, Seat seat) {
    return for_seat(game.value(position), position, seat);
}

Value value_of_move(const Game& game, const Position& position, Move move) {
    return value_for(game, game.apply(position, move), position.mover);
}

std::string describe_score(const Score& score) {
    return format_decimal(score.own, 1) + " to " + format_decimal(score.opponent, 1);
}

std::string marks_in(const Position& start) {
    const std::vector<std::string> words = split_words(start.text);
    return words.size() < 2 ? "" : words[1] == "X" ? "XO" : words[1] == "O" ? "OX" : "";
}

std::string name_legal_moves(const Game& game, const Position& position) {
    constexpr std::size_t most_named = 12;
    const std::vector<Move> legal = game.legal_moves(position);
    std::string text = "the legal moves are";
    for (std::size_t place = 0; place < std::min(legal.size(), most_named); ++place) {
        text += ' ' + game.format_move(legal[place]);
    }
    return text + (legal.size() > most_named ? fmt::format(" and {} more", legal.size() - most_named) : "");
}

bool is_blank_or_comment(std::string_view line) {
    line = trim(line);
    return line.empty() || line == "#" || line.starts_with("# ");
}

std::string_view without_turn(std::string_view line) {
    line = trim(line);
    return line.starts_with("turn ") ? trim(line.substr(line.find(' '))) : line;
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
