#include "reference_players/strategy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

Move optimal_move(const Game& game, const Position& position, Random& /*random*/) {
    return game.best_move(position);
}

// Trying the moves in a random order gives each good one the same chance, without valuing them all.
Move any_optimal_move(const Game& game, const Position& position, Random& random) {
    const Value value = game.value(position);
    std::vector<Move> untried = game.legal_moves(position);
    while (!untried.empty()) {
        Move& move = untried[random.below(untried.size())];
        if (value_of_move(game, position, move) == value) {
            return move;
        }
        move = untried.back();
        untried.pop_back();
    }
    throw std::logic_error("no move keeps the value of " + position.text);
}

Move random_move(const Game& game, const Position& position, Random& random) {
    return random.pick(game.legal_moves(position));
}

Move first_legal_move(const Game& game, const Position& position, Random& /*random*/) {
    return game.legal_moves(position).front();
}

Move last_legal_move(const Game& game, const Position& position, Random& /*random*/) {
    return game.legal_moves(position).back();
}

// Wins at once if it can, does not lose at once unless it must, and otherwise scores or takes the most.
Move greedy_move(const Game& game, const Position& position, Random& /*random*/) {
    return std::ranges::min(game.legal_moves(position), {}, [&](Move move) {
        const Position next = game.apply(position, move);
        return std::tuple(outcome_for(next, other(position.mover)).value_or(Value::draw),
                          lead_of(game, next, other(position.mover)), game.size(next));
    });
}

template <auto choose>
Strategy make_plain(const Game& game, int /*strength*/) {
    return std::bind_front(choose, std::cref(game));
}

// The number after a name, as in "minimax:4".
struct Strength {
    std::string_view placeholder;
    std::string_view meaning;
    int most = 0;
    int example = 0;
};

struct Entry {
    std::string_view name;
    int revision;  // raise it when the moves change: all games against the strategy are then played again
    Strategy (*make)(const Game& game, int strength);
    bool uses_chance = false;
    bool needs_solved_game = false;
    std::optional<Strength> strength;
};

constexpr std::array strategies{
    Entry{"optimal", 1, make_plain<optimal_move>, false, true},
    Entry{"optimal-varied", 1, make_plain<any_optimal_move>, true, true},
    Entry{"random", 1, make_plain<random_move>, true},
    Entry{"first-legal", 1, make_plain<first_legal_move>},
    Entry{"last-legal", 1, make_plain<last_legal_move>},
    Entry{"greedy", 1, make_plain<greedy_move>},
    Entry{"minimax", 1, make_minimax, false, false, Strength{":DEPTH", "a depth", most_depth, 4}},
    Entry{"mcts", 1, make_mcts, true, false,
          Strength{":PLAYOUTS", "a number of playouts", most_playouts, 200}},
};

const Entry* find_entry(std::string_view name) {
    const auto* found = std::ranges::find_if(strategies, [&](const Entry& entry) {
        return entry.name == (entry.strength ? name.substr(0, name.find(':')) : name);
    });
    return found != strategies.end() ? found : nullptr;
}

int read_strength(const Entry& entry, std::string_view name) {
    const auto number = parse_integer(trim(name.substr(std::min(name.size(), entry.name.size() + 1))));
    if (!number || *number < 1 || *number > entry.strength->most) {
        throw InputError("{} needs {} from 1 to {}, as in {}:{}", excerpt(name), entry.strength->meaning,
                         with_commas(entry.strength->most), entry.name, entry.strength->example);
    }
    return static_cast<int>(*number);
}

}  // namespace

std::string strategy_name(std::string_view spelling) {
    std::string name = replace_all(lower_case(trim(spelling)), ": ", ":");
    std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == ' '; }, '-');
    return name;
}

bool is_strategy(std::string_view name) {
    return find_entry(strategy_name(name)) != nullptr;
}

int strategy_revision(std::string_view name) {
    const Entry* entry = find_entry(strategy_name(name));
    return entry != nullptr ? entry->revision : 1;
}

bool plays_by_chance(std::string_view name) {
    const Entry* entry = find_entry(strategy_name(name));
    return entry != nullptr && entry->uses_chance;
}

Strategy make_strategy(const Game& game, std::string_view name) {
    const std::string plain = strategy_name(name);
    const Entry* entry = find_entry(plain);
    if (entry == nullptr) {
        const auto names = mapped(strategies, [](const Entry& known) {
            return fmt::format("{}{}", known.name, known.strength ? known.strength->placeholder : "");
        });
        throw InputError("unknown reference player {}; {}", excerpt(name),
                         did_you_mean(plain, names, "they are " + join(names, ", ")));
    }
    return entry->make(game, entry->strength ? read_strength(*entry, plain) : 0);
}

EngineStrategy make_strategy(const Engine* engine, std::string_view name) {
    const std::string plain = strategy_name(name);
    std::vector<std::string> names{"random", "first-legal", "last-legal"};
    if (std::ranges::count(names, plain) > 0) {
        return [plain](std::string_view /*view*/, const LegalMoves& legal, Random& random) {
            const std::vector<std::string> moves = legal ? legal() : std::vector<std::string>();
            if (moves.empty()) {
                throw std::runtime_error(plain +
                                         " can take a seat only where the engine gives the legal moves");
            }
            return plain == "random"        ? random.pick(moves)
                   : plain == "first-legal" ? moves.front()
                                            : moves.back();
        };
    }
    if (engine != nullptr) {
        const std::size_t colon = plain.find(':');
        const auto number = colon == std::string::npos
                                ? std::nullopt
                                : std::optional(parse_integer(plain.substr(colon + 1)).value_or(0));
        if (const Policy policy = engine->strategy(plain.substr(0, colon), number)) {
            return [policy](std::string_view view, const LegalMoves& /*legal*/, Random& random) {
                return policy(view, random);
            };
        }
        names.insert(names.begin(), engine->traits().strategies.begin(), engine->traits().strategies.end());
    }
    throw InputError("unknown reference player {}; this game has {}", excerpt(name), join(names, ", "));
}

void check_strategy(const Game& game, std::string_view name, const std::vector<std::string>& starts) {
    make_strategy(game, name);
    const std::string plain = strategy_name(name);
    if (find_entry(plain)->needs_solved_game && !are_within_reach(game, starts)) {
        throw InputError(
            "{} cannot play {} under these rules, which make it too large to solve; try minimax:4", plain,
            game.name());
    }
}

}  // namespace arbiter
