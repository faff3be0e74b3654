#pragma once

#include <functional>

#include "common/random.hpp"
#include "games/engine.hpp"
#include "games/search_state.hpp"

namespace arbiter {

// Picks a legal move in an unfinished position. It keeps no memory of a game: all chance is in `random`.
using Strategy = std::function<Move(const Position& position, Random& random)>;

// "optimal", "optimal-varied", "random", "first-legal", "last-legal", "greedy", "minimax:DEPTH" or
// "mcts:PLAYOUTS". The game must outlive the result. Throws InputError for an unknown name.
Strategy make_strategy(const Game& game, std::string_view name);
// Throws as that does, and also for an optimal player where the solver cannot reach the end from these
// starts.
void check_strategy(const Game& game, std::string_view name, const std::vector<std::string>& starts);

// "random", "first-legal", "last-legal" or one of the engine's own. For an instructor's engine, which is
// null, there are only those three. It is given a view and a way to list the legal moves. Throws InputError
// for an unknown name.
using LegalMoves = std::function<std::vector<std::string>()>;
using EngineStrategy =
    std::function<std::string(std::string_view view, const LegalMoves& legal, Random& random)>;
EngineStrategy make_strategy(const Engine* engine, std::string_view name);

// The usual spelling of a name: "Optimal_Varied" is "optimal-varied".
std::string strategy_name(std::string_view spelling);

bool is_strategy(std::string_view name);

// Takes any spelling, with or without a strength. 1 for an unknown name.
int strategy_revision(std::string_view name);

// Whether its moves depend on the seed. Takes any spelling.
bool plays_by_chance(std::string_view name);

// The strategies that search. They play inside the referee, where no time limit would stop them, so each
// counts its work and has a bound on it.
inline constexpr int most_depth = 64;
inline constexpr int most_playouts = 100'000;

// Alpha-beta to a fixed depth. The choice depends on the position alone.
Strategy make_minimax(const Game& game, int depth);

// How much worse a short search finds the move than its own choice, on the scale of the game's evaluation.
struct Regret {
    std::int64_t amount = 0;
    Move better = 0;
};
Regret regret_of(SearchState& state, Move move);

// Monte Carlo tree search with this many playouts for each move.
Strategy make_mcts(const Game& game, int playouts);

}  // namespace arbiter
