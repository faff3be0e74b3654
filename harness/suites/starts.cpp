#include "harness/suites/starts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t most_openings = 10'000;
constexpr int most_opening_moves = 12;

std::vector<Range> read_ranges(const YamlNode& n, const Game& game, std::int64_t most) {
    std::vector<Range> ranges;
    for (const YamlNode& item : n.one_or_list()) {
        const std::string& text = item.text();
        for (const Range range : item.blame([&] { return parse_ranges(text); })) {
            item.blame([&] {
                game.start(range.first);
                game.start(range.last);
            });
            most -= range.last - range.first + 1;
            if (most < 0) {
                item.fail(too_many_games());
            }
            ranges.push_back(range);
        }
    }
    if (ranges.empty()) {
        n.fail("n is empty; write it like 13, 4..2000 or [4, 10..20]");
    }
    return ranges;
}

std::vector<std::string> read_piles(const YamlNode& n, const Game& game, std::int64_t most) {
    std::vector<std::string> starts;
    for (const Range range : read_ranges(n, game, most)) {
        for (std::int64_t size = range.first; size <= range.last; ++size) {
            starts.push_back(game.start(size).text);
        }
    }
    return starts;
}

// A heap may be a range, and then each of its sizes makes a start.
void add_heaps(const YamlNode& node, const Game& game, std::int64_t most, std::vector<std::string>& starts) {
    std::vector<std::string> texts{""};
    for (const std::string& heap :
         node.is_list() ? node.texts() : split_words(replace_all(node.text(), ",", " "))) {
        const std::vector<std::string> begun = std::exchange(texts, {});
        for (const Range range : node.blame([&] { return parse_ranges(heap); })) {
            node.blame([&] { game.parse_position(begun.front() + " " + std::to_string(range.last)); });
            for (std::int64_t size = range.first; size <= range.last; ++size) {
                for (const std::string& text : begun) {
                    texts.push_back(text + " " + std::to_string(size));
                }
                if (std::ssize(starts) + std::ssize(texts) > most) {
                    node.fail(too_many_games());
                }
            }
        }
    }
    for (const std::string& text : texts) {
        if (const Position start = node.blame([&] { return game.parse_position(text); }); !start.outcome) {
            starts.push_back(start.text);
        } else if (texts.size() == 1) {
            node.fail("these heaps hold no coin");
        }
    }
}

std::vector<std::string> read_heaps(const YamlNode& heaps, const Game& game, std::int64_t most) {
    if (game.start_kind() != StartKind::heaps) {
        std::vector<std::string> games = game_names();
        std::erase_if(
            games, [](const std::string& name) { return make_game(name)->start_kind() != StartKind::heaps; });
        heaps.fail(game.name() + " has no heaps; they are for " + join(games, " and "));
    }
    const bool several = heaps.is_list() && std::ranges::any_of(heaps.list(), [](const YamlNode& item) {
                             return item.is_list() || split_words(item.text()).size() > 1;
                         });
    std::vector<std::string> starts;
    for (const YamlNode& start : several ? heaps.list() : std::vector{heaps}) {
        add_heaps(start, game, most, starts);
    }
    return starts;
}

// The fewer the moves, the less they favour a side. None where no number of moves gives enough.
std::vector<Opening> shortest_openings(const Game& game, int count, std::uint64_t seed) {
    for (int moves = 2; moves <= most_opening_moves; moves += 2) {
        if (auto openings = game.openings(count, moves, seed); std::ssize(openings) == count) {
            return openings;
        }
    }
    return {};
}

std::vector<Opening> read_openings(const ConfigMap& map, const Game& game, std::uint64_t seed,
                                   std::int64_t most) {
    const YamlNode& node = map.node();
    const int count = map.get<int>("count");
    if (count > most) {
        node.fail(too_many_games());
    }
    if (count == 0) {
        return {};
    }
    const int moves = map.get<int>("moves");
    auto openings = node.blame(
        [&] { return moves > 0 ? game.openings(count, moves, seed) : shortest_openings(game, count, seed); });
    if (std::ssize(openings) < count) {
        node.fail(moves > 0 ? fmt::format("this board has {} after {}; ask for fewer, or give other moves",
                                          count_of(std::ssize(openings), "distinct, undecided opening"),
                                          count_of(moves, "move"))
                            : "this board does not have " + count_of(count, "distinct, undecided opening"));
    }
    return openings;
}

// A pile needs its `n`, so a suite that names no starts has heaps or a game that can have openings.
std::string key_for_more_starts(const ConfigMap& map, const Game& game) {
    for (const ConfigKey& key : start_keys()) {
        if (map.find(key.name) != nullptr) {
            return key.name;
        }
    }
    return game.start_kind() == StartKind::heaps ? "heaps" : "openings";
}

Range parse_range(std::string_view text) {
    std::string plain = lower_case(text);
    // The last three are what word processors make of dots and hyphens.
    for (const std::string_view joiner : {"...", "-", "to", "\u2026", "\u2013", "\u2014"}) {
        plain = replace_all(std::move(plain), joiner, "..");
    }
    const std::size_t dots = plain.find("..");
    const auto first = parse_integer(trim(plain.substr(0, dots)));
    const auto last = dots == std::string::npos ? first : parse_integer(trim(plain.substr(dots + 2)));
    if (!first || !last) {
        throw InputError("{} is not a size or a range of sizes; write it like 13, 4..2000 or [4, 10..20]",
                         excerpt(text));
    }
    if (*first > *last) {
        throw InputError("the range {} runs backward; did you mean {}..{}?", excerpt(text), *last, *first);
    }
    return {*first, *last};
}

}  // namespace

ConfigKeys start_keys() {
    using enum KeyType;
    return {{"n", texts, "The piles: 13, 4..2000, or a list of those"},
            {"heaps", texts, "The heaps' sizes, or a list of such starts"},
            map_key("openings", "How many seeded openings a board game gets",
                    {required({"count", integer, "How many", 0, most_openings}),
                     {"moves", integer, "The moves in each", 1, most_opening_moves}},
                    map_or_value),
            positions_key()};
}

ConfigKey seat_key() {
    return {.name = "seat",
            .help = "The student's seat, by its name or its number from 1, or all of them",
            .choices = {"first", "second", "both", "all"}};
}

ConfigKey game_count_key() {
    return {"games", KeyType::text, "The least and the most to play, as in 20..400"};
}

ConfigKey repeat_key(std::int64_t most) {
    return {"repeat", KeyType::integer, "How often each start is played", 1, static_cast<double>(most)};
}

std::vector<Seat> read_seats(const ConfigMap& suite, int count) {
    const std::string text = lower_case(trim(suite.get<std::string>("seat", "first")));
    if (text == "all" || (text == "both" && count == 2)) {
        return all_seats(count);
    }
    const std::optional<Seat> seat = parse_seat(text);
    if (!seat || number_of(*seat) >= count) {
        std::vector<std::string> names =
            mapped(all_seats(count), [](Seat each) { return std::string(name_of(each)); });
        names.emplace_back(count == 2 ? "both" : "all");
        suite.at("seat").fail("seat: this game has no seat {}; {}", excerpt(text),
                              did_you_mean(text, names, "expected one of " + join(names, ", ")));
    }
    return {*seat};
}

Range read_games(const ConfigMap& suite) {
    constexpr std::int64_t most_games = 100'000;
    const YamlNode* node = suite.find("games");
    if (node == nullptr) {
        return {20, 400};
    }
    const std::string& text = node->text();
    const std::vector<Range> ranges = node->blame([&] { return parse_ranges(text); });
    if (ranges.size() > 1 || ranges[0].first < 1 || ranges[0].last > most_games) {
        node->fail("games is one number or one range, from 1 to {}", most_games);
    }
    return ranges[0];
}

Starts read_starts(const ConfigMap& map, Preparation& preparation, const StartTerms& terms) {
    const Game& game = *preparation.game;
    std::vector<Opening> openings;
    if (map.find("positions") != nullptr) {
        map.refuse({"n", "heaps", "openings"}, "does not go with positions");
        openings = read_positions(map.map("positions"), preparation, terms.seed, terms.sieve);
    } else if (map.find("openings") != nullptr) {
        openings = read_openings(map.map("openings"), game, terms.seed, terms.most);
    } else if (terms.usual_openings > 0 && game.start_kind() == StartKind::openings) {
        openings = shortest_openings(game, terms.usual_openings, terms.seed);
    }
    Starts starts{mapped(openings, &Opening::text)};
    for (const Opening& opening : openings) {
        starts.lead_ins.emplace(opening.text, join(opening.moves, {&move_separator, 1}));
    }
    if (const YamlNode* n = map.find("n")) {
        starts.texts = read_piles(*n, game, terms.most);
        map.refuse({"openings"}, "does not go with n");
    }
    if (const YamlNode* heaps = map.find("heaps")) {
        starts.texts = read_heaps(*heaps, game, terms.most);
    }
    if (starts.texts.empty()) {
        return {{map.node().blame([&] { return game.start(std::nullopt).text; })}};
    }
    std::unordered_set<std::string> seen;
    std::erase_if(starts.texts, [&](const std::string& start) { return !seen.insert(start).second; });
    if (std::ssize(starts.texts) > terms.most) {
        map.node().fail(too_many_games());
    }
    return starts;
}

std::vector<std::string> read_origins(const ConfigMap& map, Preparation& preparation) {
    return draws_starts(map)
               ? std::vector{map.node().blame([&] { return preparation.game->start(std::nullopt).text; })}
               : read_starts(map, preparation, {}).texts;
}

bool names_starts(const ConfigMap& map) {
    return std::ranges::any_of(start_keys(),
                               [&](const ConfigKey& key) { return map.find(key.name) != nullptr; });
}

bool draws_starts(const ConfigMap& map) {
    return map.find("openings") != nullptr || map.map("positions").find("count") != nullptr;
}

void prepare_starts(Suite& suite, Preparation& preparation, const Sieve& sieve, int usual_openings) {
    const std::int64_t games_a_start = std::ssize(suite.seats) * suite.repeat;
    const std::int64_t room = std::min(most_games_in_a_suite, most_games_in_a_config - preparation.games);
    if (games_a_start > room) {
        suite.source->node().fail(too_many_games());
    }
    Starts starts = read_starts(*suite.source, preparation,
                                {.seed = suite.seed.value_or(preparation.seed),
                                 .most = room / games_a_start,
                                 .usual_openings = usual_openings,
                                 .sieve = sieve});
    suite.starts = std::move(starts.texts);
    suite.lead_ins = std::move(starts.lead_ins);
    suite.starts_key = key_for_more_starts(*suite.source, *preparation.game);
}

bool can_take_other_starts(const Suite& suite, const Preparation& preparation) {
    return preparation.takes_openings || suite.starts_key == "n" || suite.starts_key == "heaps";
}

void refuse_if_always_lost(const Suite& suite, const Game& game) {
    const auto is_lost = [&](const std::string& start) {
        return value_for(game, game.parse_position(start), suite.seats.front()) == Value::loss;
    };
    if (suite.points > 0 && suite.seats.size() == 1 && std::ranges::all_of(suite.starts, is_lost)) {
        suite.source->node().fail(
            "every game of suite \"{}\" is lost under best play, so any legal "
            "program would earn its points; did you mean \"seat: {}\"?",
            suite.name, name_of(other(suite.seats.front())));
    }
}

std::vector<Range> parse_ranges(std::string_view text) {
    // A comma with no space after it stays an error: "4,100" could be one number or two.
    std::vector<Range> ranges;
    for (std::size_t comma = text.find(", "); comma != std::string_view::npos; comma = text.find(", ")) {
        ranges.push_back(parse_range(trim(text.substr(0, comma))));
        text.remove_prefix(comma + 2);
    }
    ranges.push_back(parse_range(trim(text)));
    return ranges;
}

}  // namespace arbiter
