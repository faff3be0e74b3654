#include "games/pile_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "common/text.hpp"

namespace arbiter {

// Digits gather in `most`, and the space moves the first number to `count`.
PileGame::Pile PileGame::read(const Position& position) {
    Pile pile;
    for (const char letter : position.text) {
        pile = letter == ' ' ? Pile{pile.most, 0} : Pile{pile.count, pile.most * 10 + (letter - '0')};
    }
    return pile;
}

Position PileGame::write(Pile pile, Seat mover) const {
    constexpr std::size_t widest_number = 20;
    std::array<char, 2 * widest_number + 1> text;
    char* end = std::to_chars(text.data(), text.data() + widest_number, pile.count).ptr;
    *end++ = ' ';
    end = std::to_chars(end, end + widest_number, pile.most).ptr;
    return {std::string(text.data(), end), pile.count == 0 ? std::optional(at_empty_) : std::nullopt, mover};
}

Position PileGame::start_with(std::int64_t count, std::int64_t least, std::int64_t most_take) const {
    if (count < least || count > largest_pile) {
        throw InputError("N must be from {} to {} in {}, not {}", least, with_commas(largest_pile), name(),
                         count);
    }
    return write({count, std::min(count, most_take)});
}

Position PileGame::parse_position(std::string_view text) const {
    const std::vector<std::string> words = split_words(text);
    if (words.size() == 2) {
        const Pile pile{parse_integer(words[0]).value_or(-1), parse_integer(words[1]).value_or(-1)};
        const bool in_range = pile.most >= 1 && pile.most <= pile.count && pile.count <= largest_pile;
        if ((pile.count == 0 && pile.most == 0) || (in_range && is_possible(pile))) {
            return write(pile);
        }
    }
    throw InputError("{} is not a position of {}; expected \"<{}s> <most you may take>\"", excerpt(text),
                     name(), piece_);
}

std::vector<Move> PileGame::legal_moves(const Position& position) const {
    std::vector<Move> moves(read(position).most);
    std::iota(moves.begin(), moves.end(), 1);
    return moves;
}

std::optional<std::string> PileGame::objection(const Position& position, Move move) const {
    const Pile pile = read(position);
    if (position.outcome) {
        return "the game is over";
    }
    if (move < 1) {
        return "at least 1 must be taken";
    }
    if (move > pile.most) {
        return fmt::format("at most {} may be taken", pile.most);
    }
    return std::nullopt;
}

Position PileGame::apply(const Position& position, Move move) const {
    const std::int64_t left = read(position).count - move;
    return write({left, std::min(left, most_after(move))}, other(position.mover));
}

Value PileGame::value(const Position& position) const {
    if (position.outcome) {
        return *position.outcome;
    }
    return winning_take(read(position)) ? Value::win : Value::loss;
}

Move PileGame::best_move(const Position& position) const {
    return winning_take(read(position)).value_or(1);
}

std::string PileGame::describe_start(const Position& start) const {
    return fmt::format("N = {}", size(start));
}

std::string PileGame::describe_position(const Position& position) const {
    return "with " + count_of(size(position), piece_);
}

MoveWords PileGame::describe_move(Move move) const {
    return {"took " + spell_number(move), "taking " + spell_number(move)};
}

std::string PileGame::draw(const Position& position) const {
    constexpr std::int64_t most_drawn = 50;
    const Pile pile = read(position);
    if (pile.count == 0) {
        return fmt::format("no {}s left\n", piece_);
    }
    std::string pieces;
    for (std::int64_t drawn = 0; drawn < std::min(pile.count, most_drawn); ++drawn) {
        pieces += drawn > 0 && drawn % 5 == 0 ? " o" : "o";
    }
    return fmt::format("{}{}\n{}, at most {} may be taken\n", pieces, pile.count > most_drawn ? " ..." : "",
                       count_of(pile.count, piece_), with_commas(pile.most));
}

}  // namespace arbiter
