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

namespace arbiter {

using MakeGame = std::unique_ptr<Game>(RuleReader& rules);
#define DECLARE(name, make) MakeGame make;
EACH_GAME(DECLARE)

namespace {

using Entry = std::pair<const char*, MakeGame*>;
#define ENTRY(name, make) Entry{name, make},
constexpr std::array registry{EACH_GAME(ENTRY)};

// "Tic-Tac-Toe" is tictactoe.
std::string letters_of(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return letters;
}

// Null for an unknown name.
std::unique_ptr<Game> make_if_known(std::string_view spelling, const Rules& rules) {
    for (const auto& [name, make] : registry) {
        if (letters_of(name) == letters_of(spelling)) {
            RuleReader reader(name, rules);
            auto game = make(reader);
            reader.refuse_unread();
            return game;
        }
    }
    return nullptr;
}

}  // namespace

std::vector<std::string> game_names() {
    return mapped(registry, [](const Entry& entry) { return std::string(entry.first); });
}

std::unique_ptr<Game> make_game(std::string_view name, const Rules& rules) {
    if (auto game = make_if_known(name, rules)) {
        return game;
    }
    const std::string advice = did_you_mean(name, game_names(), "the games are " + join(game_names(), ", "));
    throw InputError("unknown game {}; {}", excerpt(name), advice);
}

bool is_built_in(std::string_view name) {
    return make_if_known(name, {}) != nullptr;
}

int game_revision(std::string_view name) {
    const auto game = make_if_known(name, {});
    return game ? game->revision() : 1;
}

}  // namespace arbiter
