#include "harness/suites/positions.hpp"

#include <set>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/random.hpp"
#include "common/text.hpp"
#include "games/search_state.hpp"

namespace arbiter {
namespace {

constexpr int most_positions = 10'000;
constexpr int longest_random_game = 1000;

Opening listed_position(const Game& game, std::string_view line) {
    const Position position = game.parse_position(without_turn(line));
    if (position.outcome) {
        throw InputError("the game is over in {}", excerpt(position.text, 200));
    }
    return {position.text};
}

std::vector<Opening> positions_in_file(const YamlNode& node, Preparation& preparation) {
    const fs::path path = preparation.input(node);
    if (!fs::is_regular_file(path) || fs::file_size(path) > 16 * mebibyte) {
        node.fail("{} is not a file of up to 16 MiB", printable(path.string()));
    }
    std::vector<Opening> positions;
    int number = 0;
    for (const std::string& line : split(decode_text(read_file(path)).text, '\n')) {
        if (++number; !is_blank_or_comment(line)) {
            positions.push_back(blame(fmt::format("{}:{}", printable(path.string()), number),
                                      [&] { return listed_position(*preparation.game, line); }));
        }
    }
    return positions;
}

// Where moves are many, random ones make positions that no game would reach, or that are won at once.
std::vector<Move> likely_moves(const Game& game, const Position& position) {
    constexpr std::size_t most_moves = 12;
    const std::unique_ptr<SearchState> state = game.search_state(position);
    std::int64_t work = 0;
    return state && state->is_selective() && !game.solved() ? state->promising_moves(most_moves, work)
                                                            : game.legal_moves(position);
}

// The first position of this size in a random game, if it has one that leaves a choice.
std::optional<Opening> play_down_to(const Game& game, std::int64_t size, Random& random) {
    Position position = game.start(std::nullopt);
    std::vector<Move> played;
    while (!position.outcome && played.size() < longest_random_game) {
        const std::vector<Move> moves = likely_moves(game, position);
        if (moves.size() > 1 && game.size(position) == size) {
            return Opening{position.text, mapped(played, [&](Move move) { return game.format_move(move); })};
        }
        position = game.apply(position, played.emplace_back(random.pick(moves)));
    }
    return std::nullopt;
}

std::vector<Opening> draw_positions(const Game& game, int count, int size, std::uint64_t seed,
                                    const Sieve& sieve) {
    Random random(derive_seed(seed, "positions"));
    std::vector<Opening> found;
    std::set<std::string> seen;
    // Both bounds grow with what is found, so that a hopeless request ends quickly.
    for (int tries = 0, too_large = 0; std::ssize(found) < count; ++tries) {
        if (tries > 500 + 100 * std::ssize(found)) {
            throw InputError(
                "random games gave only {} with {} empty{}; ask for fewer, or give another \"empty\"",
                count_of(std::ssize(found), "position"), size, sieve.kept.empty() ? "" : " " + sieve.kept);
        }
        const std::optional<Opening> drawn = play_down_to(game, size, random);
        try {
            if (drawn && seen.insert(drawn->text).second &&
                (!sieve.keeps || sieve.keeps(game.parse_position(drawn->text)))) {
                found.push_back(*drawn);
            }
        } catch (const TooLarge& error) {
            if (++too_large > 5 + 2 * std::ssize(found)) {
                throw InputError("most positions with {} empty are too large: {}", size, error.what());
            }
        }
    }
    return found;
}

}  // namespace

bool can_go_wrong(const Game& game, const Position& position) {
    std::set<Value> values;
    for (const Move move : game.legal_moves(position)) {
        const Position next = game.apply(position, move);
        std::int64_t work = usual_work / 10;
        const auto solution =
            next.outcome || game.solved() ? Solution{game.value(next)} : game.solve(next, Goal::value, work);
        if (!solution) {
            throw TooLarge(fmt::format("{} is beyond the solver's reach", excerpt(position.text, 200)));
        }
        values.insert(for_seat(solution->value, next, position.mover));
    }
    return values.size() > 1;
}

Sieve testing_positions(const Game& game) {
    return {[&game](const Position& position) { return can_go_wrong(game, position); },
            "in which a move can go wrong"};
}

ConfigKey positions_key() {
    using enum KeyType;
    return map_key(
        "positions", "Starts from later in the game",
        {{"from", texts, "A list of them as in turn lines, or a file with one a line"},
         {"count", integer, "How many to draw", 1, most_positions},
         {"empty", integer, "The empty cells in each, or what else the game counts down", 1, 10'000}},
        map_or_value);
}

std::vector<Opening> read_positions(const ConfigMap& positions, Preparation& preparation, std::uint64_t seed,
                                    const Sieve& sieve) {
    const Game& game = *preparation.game;
    const YamlNode* from = positions.find("from");
    if (from == nullptr) {
        positions.at("count");
        positions.at("empty");
        const int count = positions.get<int>("count");
        const int size = positions.get<int>("empty");
        return positions.node().blame([&] { return draw_positions(game, count, size, seed, sieve); });
    }
    if (positions.node().is_map()) {
        positions.refuse({"count", "empty"}, "is for drawing positions, and these are listed");
    }
    const auto read_item = [&](const YamlNode& item) {
        const std::string& text = item.text();
        return item.blame([&] { return listed_position(game, text); });
    };
    std::vector<Opening> listed =
        from->is_list() ? mapped(from->list(), read_item) : positions_in_file(*from, preparation);
    if (listed.empty() || listed.size() > most_positions) {
        from->fail("there must be 1 to {} positions, not {}", with_commas(most_positions),
                   with_commas(std::ssize(listed)));
    }
    return listed;
}

}  // namespace arbiter
