#include <algorithm>

#include "common/lists.hpp"
#include "games/registry.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {
namespace {

// Whatever a positions file may list must bear being drawn, played on and solved.
void examine(const Game& game, std::string_view line) {
    const Position position = game.parse_position(without_turn(line));
    require(game.parse_position(position.text).text == position.text && !game.draw(position).empty());
    if (position.outcome || game.size(position) > 500) {
        return;
    }
    const std::vector<Move> moves = game.legal_moves(position);
    require(!moves.empty());
    for (const Move move : moves) {
        require(!game.objection(position, move));
        game.draw(game.apply(position, move));
    }
    std::int64_t work = 2000;
    const auto solution = game.solve(position, Goal::value, work);
    require(!solution || std::ranges::count(moves, solution->best) == 1);
}

}  // namespace

void fuzz(std::string_view bytes) {
    static const auto games = mapped(game_names(), [](const std::string& name) { return make_game(name); });
    for (const auto& game : games) {
        unless_refused([&] { examine(*game, bytes); });
    }
}

}  // namespace arbiter
