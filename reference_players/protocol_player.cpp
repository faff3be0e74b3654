#include "reference_players/protocol_player.hpp"

#include <utility>

#include "common/text.hpp"
#include "games/registry.hpp"

namespace arbiter {

ProtocolPlayer::ProtocolPlayer(std::string_view game, std::string_view strategy, std::uint64_t seed)
    : name_(name_and_rules(game).first), strategy_name_(strategy), random_(seed) {
    use_rules({});
}

void ProtocolPlayer::use_rules(const Rules& rules) {
    if (auto engine = find_engine(name_, rules)) {
        engine_strategy_ = make_strategy(engine.get(), strategy_name_);
        engine_ = std::move(engine);
    } else {
        auto game = make_game(name_, rules);
        strategy_ = make_strategy(*game, strategy_name_);
        game_ = std::move(game);
    }
    rules_ = rules;
}

std::optional<std::string> ProtocolPlayer::answer(std::string_view line) {
    line = trim(line);
    const std::string_view command = line.substr(0, line.find_first_of(" \t"));
    if (command == "game") {
        begin_game(split_words(line));
    }
    if (command != "turn") {
        return std::nullopt;
    }
    const std::string_view view = trim(line.substr(command.size()));
    if (engine_) {
        return engine_strategy_(view, [&] { return engine_->legal_moves(view); }, random_);
    }
    const Position position = game_->parse_position(view);
    if (position.outcome) {
        throw InputError("there is no move in {}: the game is over", excerpt(position.text));
    }
    if (std::exchange(is_new_game_, false)) {
        check_strategy(*game_, strategy_name_, {position.text});
    }
    return game_->format_move(strategy_(position, random_));
}

void ProtocolPlayer::begin_game(const std::vector<std::string>& words) {
    if (words.size() < 3 || (words[2] != "first" && words[2] != "second")) {
        throw InputError("expected \"game <name> <first|second> [key=value ...]\"");
    }
    if (words[1] != name_) {
        throw InputError("started for {}, but asked to play {}", name_, excerpt(words[1]));
    }
    is_new_game_ = true;
    Rules rules;
    for (auto word = words.begin() + 3; word != words.end(); ++word) {
        const std::size_t equals = word->find('=');
        if (equals == std::string::npos) {
            throw InputError("expected a rule as key=value, not {}", excerpt(*word));
        }
        rules[word->substr(0, equals)] = word->substr(equals + 1);
    }
    // Under the same rules, what has been solved stays of use.
    if (rules != rules_) {
        use_rules(rules);
    }
}

}  // namespace arbiter
