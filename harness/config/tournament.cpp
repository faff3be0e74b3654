#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/config/readers.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

using enum TournamentFormat;

// With or without "ref:".
std::string reference_name(std::string_view spelling) {
    const std::string name = strategy_name(spelling);
    return name.starts_with(reference_prefix) ? name.substr(reference_prefix.size()) : name;
}

template <typename Read>
std::vector<std::string> read_distinct(const YamlNode* list, Read read) {
    std::vector<std::string> names;
    for (const YamlNode& item : list != nullptr ? list->one_or_list() : std::vector<YamlNode>()) {
        std::string name = read(item);
        if (std::ranges::count(names, name) > 0) {
            item.fail("{} lists {} twice", list->key(), excerpt(name));
        }
        names.push_back(std::move(name));
    }
    return names;
}

std::string read_id(const YamlNode& node) {
    const std::string_view id = trim(node.text());
    return lower_case(id).starts_with(reference_prefix) ? reference_id(reference_name(id)) : std::string(id);
}

SprtTerms read_sprt(const ConfigMap& map) {
    SprtTerms terms{.candidate = read_id(map.at("candidate"))};
    if (const YamlNode* baseline = map.find("baseline")) {
        terms.baseline = read_id(*baseline);
    }
    map.read("elo0", terms.elo0);
    map.read("elo1", terms.elo1);
    map.read("alpha", terms.alpha);
    map.read("beta", terms.beta);
    if (terms.elo1 <= terms.elo0) {
        map.node().fail("elo1 ({}) must be above elo0 ({})", terms.elo1, terms.elo0);
    }
    return terms;
}

void read_format(const ConfigMap& map, Tournament& rules) {
    map.read("format", rules.format);
    const auto only_for = [&](const std::string& key, bool fits, std::string_view formats) {
        if (!fits) {
            map.refuse({key}, fmt::format("is only for the format {}", formats));
        }
        return map.find(key);
    };
    rules.challengers = read_distinct(only_for("challengers", rules.format == gauntlet, "gauntlet"), read_id);
    rules.seeds = read_distinct(
        only_for("seeds", rules.format == swiss || rules.format == knockout, "swiss or knockout"), read_id);
    only_for("rounds", rules.format == swiss, "swiss");
    map.read("rounds", rules.rounds);
    if (only_for("sprt", rules.format == round_robin, "round-robin") != nullptr) {
        rules.sprt = read_sprt(map.map("sprt"));
    }
    if (rules.format == gauntlet && rules.challengers.empty()) {
        if (rules.include.empty()) {
            map.at("format").fail(
                "a gauntlet needs \"challengers\", or reference players in \"include\" to play everyone");
        }
        for (const std::string& name : rules.include) {
            rules.challengers.push_back(reference_id(name));
        }
    }
}

void read_ranking(const ConfigMap& map, const GameSpec& game, Tournament& rules) {
    const bool is_zero_sum =
        !game.engine || (!game.engine->program && find_engine(game.name)->traits().is_zero_sum);
    rules.rank_by = map.get("rank_by", is_zero_sum ? RankBy::wins : RankBy::score);
    if (game.engine) {
        for (const ConfigKey& key : start_keys()) {
            map.refuse({key.name}, "means nothing under an engine; \"repeat\" gives more games");
            map.map("final").refuse({key.name}, "means nothing under an engine");
        }
        rules.starts = {game.name};
        rules.repeat = 10;
    }
    const YamlNode* pairing = map.find("sprt") != nullptr    ? map.find("sprt")
                              : map.find("final") != nullptr ? map.find("final")
                              : rules.format >= swiss        ? map.find("format")
                                                             : nullptr;
    if (game.seats() != 2) {
        const std::string why =
            fmt::format("is for games of two, and this one has {}", count_of(game.seats(), "seat"));
        map.refuse({"sprt", "final"}, why);
        map.map("points").refuse({"beat"}, why);
        if (rules.format != round_robin) {
            map.at("format").fail("any format but round-robin " + why);
        }
    }
    if (pairing != nullptr && rules.rank_by == RankBy::score) {
        pairing->fail(
            "this goes by who beats whom, but the tournament is ranked by score; say \"rank_by: wins\" if "
            "the winner of "
            "each game is what counts");
    }
}

Suite read_rank_award(const YamlNode& node) {
    Award award;
    if (!node.is_list()) {
        return {.name = "rank", .kind = award_for(award), .points = read_points(node)};
    }
    for (const YamlNode& place : node.list()) {
        award.places.push_back(read_points(place));
    }
    if (award.places.empty() || !std::ranges::is_sorted(award.places, std::greater())) {
        node.fail("rank lists the points from first place down, such as [10, 6, 3]");
    }
    return {.name = "rank", .kind = award_for(award), .points = award.places.front()};
}

Suite read_beat_award(const YamlNode& node, const Tournament& rules) {
    const std::string name = reference_name(node.key());
    const bool is_included = std::ranges::count(rules.include, name) > 0;
    if (!is_included && !is_strategy(name)) {
        node.fail(
            "{} is no reference player of this tournament; to give points for beating a program, name it "
            "under \"players\" and add it to \"include\"",
            excerpt(node.key()));
    }
    if (rules.format != round_robin && std::ranges::count(rules.challengers, reference_id(name)) == 0) {
        node.fail(
            "not everyone meets {0}; that takes a round robin, or a gauntlet with {0} in \"include\" and {1} "
            "in \"challengers\"",
            name, reference_id(name));
    }
    if (!is_included) {
        node.fail("{} is not in the tournament; add it to \"include\"", excerpt(node.key()));
    }
    return {.name = "beat-" + replace_all(name, ":", "-"),
            .kind = award_for({name}),
            .points = read_points(node)};
}

void read_awards(const ConfigMap& points, Task& task) {
    const auto add = [&](Suite suite, const YamlNode& place) {
        if (std::ranges::count(task.suites, suite.name,
                               [](const Suite& one) { return lower_case(one.name); }) > 0) {
            place.fail("these points appear in the grade as \"{}\", and that name is taken", suite.name);
        }
        suite.limits = task.tournament()->limits;
        task.suites.push_back(std::move(suite));
    };
    if (const YamlNode* rank = points.find("rank")) {
        add(read_rank_award(*rank), *rank);
    }
    if (const YamlNode* beat = points.find("beat")) {
        for (const YamlNode& opponent : beat->entries()) {
            add(read_beat_award(opponent, *task.tournament()), opponent);
        }
    }
}

}  // namespace

ConfigKeys tournament_keys() {
    using enum KeyType;
    const auto formats = names_of(TournamentFormat());
    return start_keys() +
           ConfigKeys{choice_key("format", "Who meets whom", {formats.begin(), formats.end()}),
                      choice_key("rank_by", "What the standings go by", {"wins", "score"}),
                      repeat_key(most_games_in_a_suite / 2),
                      {"include", texts, "Reference players that take part"},
                      limits_key(),
                      max_timeouts_key(),
                      budget_key(),
                      {"challengers", texts, "Who plays everyone in a gauntlet"},
                      {"seeds", texts, "Entrants, strongest first"},
                      {"rounds", integer, "Rounds of a Swiss", 1, 1000},
                      map_key("sprt", "Stop a match of two early",
                              {required({"candidate", text, "The new version"}),
                               {"baseline", text, "The old version"},
                               {"elo0", number, "The gain that is not worth having", -1000, 1000},
                               {"elo1", number, "The gain that is", -1000, 1000},
                               {"alpha", number, "The chance of a false yes", 0.0001, 0.4},
                               {"beta", number, "The chance of a false no", 0.0001, 0.4}}),
                      map_key("final", "A knockout of the best, afterwards",
                              ConfigKeys{required({"top", integer, "How many take part", 2, 1024}),
                                         repeat_key(most_games_in_a_suite / 2), limits_key()} +
                                  start_keys(),
                              map_or_value),
                      {"prior", number, "Draws added to steady the ratings", 0, most_prior},
                      {"pseudonyms", boolean, "Hide who is who"},
                      {"pseudonym_secret", text, "What pseudonyms are made from"},
                      map_key("points", "What counts toward the grade",
                              {{"rank", texts, "For first place, or for each place"},
                               {"beat", named_values, "For beating each reference player"}})};
}

void read_tournament(Task& task) {
    const ConfigMap map = task.source->map("tournament");
    Tournament& rules = std::get<GameTask>(task.kind).tournament.emplace(Tournament());
    rules.include =
        read_distinct(map.find("include"), [](const YamlNode& item) { return reference_name(item.text()); });
    read_format(map, rules);
    read_ranking(map, task.as<GameTask>()->game, rules);
    map.read("repeat", rules.repeat);
    map.read("pseudonym_secret", rules.pseudonym_secret);
    rules.pseudonyms = map.get("pseudonyms", map.find("pseudonym_secret") != nullptr);
    rules.limits = with_default_time(read_limits_of(map, task, task.limits));
    rules.max_timeouts = map.get("max_timeouts", task.source->get("max_timeouts", rules.max_timeouts));
    rules.budget = read_budget(map);
    map.read("prior", rules.prior);
    if (rules.prior > 0 && rules.prior < least_prior) {
        map.at("prior").fail("prior must be 0, or at least {}", least_prior);
    }
    if (rules.sprt && map.find("points") != nullptr) {
        map.at("points").fail("a sequential test gives no points");
    }
    if (map.find("final") != nullptr) {
        if (rules.sprt || rules.format == knockout) {
            map.at("final").fail("a final follows a round robin, a gauntlet or a Swiss");
        }
        const ConfigMap last = map.map("final");
        std::get<GameTask>(task.kind).final_stage =
            Tournament{.format = knockout,
                       .starts = rules.starts,
                       .top = last.get<int>("top"),
                       .repeat = last.get("repeat", rules.repeat),
                       .limits = read_limits_of(last, task, rules.limits),
                       .max_timeouts = rules.max_timeouts,
                       .budget = rules.budget,
                       .prior = rules.prior};
    }
    read_awards(map.map("points"), task);
}

}  // namespace arbiter
