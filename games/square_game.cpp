#include "games/square_game.hpp"

namespace arbiter {

std::optional<Move> parse_square(std::string_view text) {
    const std::string word = lower_case(text);
    if (word.size() < 2 || word.size() > 3 || word[0] < 'a' || word[0] > 'z' || !is_digits(word.substr(1))) {
        return std::nullopt;
    }
    // Row 0 is on no board, like row 100, which stands in for it.
    return square_at((std::stoi(word.substr(1)) + 99) % 100, word[0] - 'a');
}

std::string name_square(Move square) {
    return static_cast<char>('a' + column_of(square)) + std::to_string((row_of(square) + 1) % 100);
}

std::optional<Move> SquareGame::parse_move(std::string_view text) const {
    return lower_case(trim(text)) == "pass" ? pass_move : parse_square(trim(text));
}

std::string SquareGame::format_move(Move move) const {
    return move == pass_move ? "pass" : name_square(move);
}

std::string SquareGame::describe_start(const Position& start) const {
    if (start.text == this->start(std::nullopt).text) {
        return "the usual start";
    }
    return fmt::format("board {}, {} to move", in_rows(start.text.substr(0, start.text.find(' ')), columns()),
                       marks_in(start)[0]);
}

MoveWords SquareGame::describe_move(Move move) const {
    return move == pass_move ? MoveWords{"passed", "passing"}
                             : MoveWords{"played " + format_move(move), "playing " + format_move(move)};
}

std::string SquareGame::draw(const Position& position) const {
    std::string text = "  ";
    for (int column = 0; column < columns(); ++column) {
        text += {' ', static_cast<char>('a' + column)};
    }
    for_each_letter(position.text, [&](char letter, int row, int column) {
        text += fmt::format("{} {}", column == 0 ? fmt::format("\n{:>2}", row + 1) : "", letter);
    });
    return text + '\n';
}

Picture SquareGame::picture(const Position& start) const {
    return {.kind = Picture::Kind::board, .columns = columns(), .lettered = true, .marks = marks_in(start)};
}

std::string SquareGame::name_edges() const {
    return "the board runs from a1 to " + name_square(square_at(rows() - 1, columns() - 1));
}

SquareGame::Words SquareGame::read_words(std::string_view text, std::string_view letters,
                                         std::string_view rest) const {
    std::vector<std::string> words = split_words(text);
    if (words.size() < 2 || std::ssize(words[0]) != rows() * columns() ||
        words[0].find_first_not_of(letters) != std::string::npos || (words[1] != "X" && words[1] != "O") ||
        (rest.empty() && words.size() > 2)) {
        refuse_position(text, fmt::format("expected {} cells, each one of \"{}\", then X or O{}{}",
                                          rows() * columns(), letters, rest.empty() ? "" : ", then ", rest));
    }
    return {std::move(words[0]), words[1] == "X", {words.begin() + 2, words.end()}};
}

OpeningRules SquareGame::opening_rules() const {
    const unsigned images = !shape_.is_symmetric ? 1 : rows() == columns() ? 8 : 4;
    return {[this](const Position& position) {
                std::vector<Move> moves = legal_moves(position);
                if (moves.size() > 1) {
                    std::erase(moves, pass_move);
                }
                return moves;
            },
            [this, images](const Position& position) {
                return least_image(position.text.substr(0, position.text.find(' ')), columns(), images);
            }};
}

}  // namespace arbiter
