#include "games/registry.hpp"

#include <array>

#include "common/lists.hpp"
#include "common/text.hpp"

// One line for each game: its name, and the function in its file that makes it.
#define EACH_GAME(GAME)                       \
    GAME("fibonacci-nim", make_fibonacci_nim) \
    GAME("nim", make_nim)                     \
    GAME("tictactoe", make_tictactoe)         \
    GAME("connect-four", make_connect_four)   \
    GAME("heap-nim", make_heap_nim)           \
    GAME("othello", make_othello)             \
    GAME("kalah", make_kalah)                 \
    GAME("isolation", make_isolation)         \
    GAME("checkers", make_checkers)           \
    GAME("go", make_go)

// The same for each game with chance or secrets.
#define EACH_ENGINE(ENGINE)                 \
    ENGINE("pig", make_pig)                 \
    ENGINE("minesweeper", make_minesweeper) \
    ENGINE("2048", make_2048)               \
    ENGINE("prisoners-dilemma", make_dilemma)

namespace arbiter {

using MakeEngine = std::unique_ptr<Engine>(RuleReader& rules);
#define DECLARE_ENGINE(name, make) MakeEngine make;
EACH_ENGINE(DECLARE_ENGINE)

using MakeGame = std::unique_ptr<Game>(RuleReader& rules);
#define DECLARE(name, make) MakeGame make;
EACH_GAME(DECLARE)

namespace {

#define ENTRY(name, make) std::pair(std::string_view(name), &(make)),
constexpr std::array registry{EACH_GAME(ENTRY)};
constexpr std::array engines{EACH_ENGINE(ENTRY)};

// "Tic-Tac-Toe" is tictactoe.
std::string letters_of(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters,
                  [](char letter) { return std::string_view("-_ '").find(letter) != std::string::npos; });
    return letters;
}

// Null for an unknown name.
template <typename Made>
std::unique_ptr<Made> make_if_known(const auto& entries, std::string_view spelling, const Rules& rules) {
    for (const auto& [name, make] : entries) {
        if (letters_of(name) == letters_of(spelling)) {
            RuleReader reader(std::string(name), rules);
            auto game = make(reader);
            reader.refuse_unread();
            return game;
        }
    }
    return nullptr;
}

}  // namespace

std::vector<std::string> game_names() {
    return mapped(registry, [](const auto& entry) { return std::string(entry.first); });
}

std::vector<std::string> every_game_name() {
    std::vector<std::string> names = game_names();
    for (const auto& [name, make] : engines) {
        names.emplace_back(name);
    }
    return names;
}

std::unique_ptr<Game> make_game(std::string_view name, const Rules& rules) {
    if (auto game = make_if_known<Game>(registry, name, rules)) {
        return game;
    }
    if (find_engine(name)) {
        throw InputError("{} has chance or secrets, and this is only for games with neither", name);
    }
    const std::vector<std::string> names = every_game_name();
    throw InputError("unknown game {}; {}", excerpt(name),
                     did_you_mean(name, names, "the games are " + join(names, ", ")));
}

std::unique_ptr<Engine> find_engine(std::string_view name, const Rules& rules) {
    return make_if_known<Engine>(engines, name, rules);
}

std::pair<std::string, RuleList> name_and_rules(std::string_view name, const Rules& rules) {
    if (const auto engine = find_engine(name, rules)) {
        return {engine->name(), engine->rules()};
    }
    const auto game = make_game(name, rules);
    return {game->name(), game->rules()};
}

bool is_built_in(std::string_view name) {
    return make_if_known<Game>(registry, name, {}) != nullptr;
}

int game_revision(std::string_view name) {
    const auto game = make_if_known<Game>(registry, name, {});
    const auto engine = find_engine(name);
    return game ? game->revision() : engine ? engine->traits().revision : 1;
}

}  // namespace arbiter
