#include "referee/play/turns.hpp"

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

std::vector<Turn> turns_of(const Game& game, const std::string& start, const std::string& moves) {
    std::vector<Turn> turns;
    for (const std::string& text : split(moves, move_separator)) {
        Position position =
            turns.empty() ? game.parse_position(start) : game.apply(turns.back().position, turns.back().move);
        const std::optional<Move> move = game.parse_move(text);
        if (!move || game.objection(position, *move)) {
            throw InputError(
                "the recorded move {} is not legal in {}, so the rules have changed or their answers vary",
                excerpt(text), excerpt(position.text));
        }
        turns.push_back({std::move(position), *move});
    }
    return turns;
}

std::string moves_text(const Game& game, const std::vector<Move>& moves) {
    return join(mapped(moves, [&](Move move) { return game.format_move(move); }), {&move_separator, 1});
}

}  // namespace arbiter
