#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/report/page.hpp"
#include "harness/report/text_format.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/tournament/state.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// So that the page opens at once however large the tournament was.
constexpr std::size_t most_replay_bytes = mebibyte;
constexpr std::size_t most_replays = 2'000;

class TournamentPage {
public:
    TournamentPage(const TournamentState& event, const Standings& standings)
        : event_(event), standings_(standings), places_(standings.rows.size()) {
        for (std::size_t place = 0; place < places_.size(); ++place) {
            places_[standings.rows[place].entrant] = place;
        }
    }

    Json view() const {
        const Lineup& lineup = event_.lineup();
        const TournamentFormat format = lineup.rules.format;
        std::int64_t games = 0;
        for (const Match& match : event_.matches()) {
            games += std::ssize(match.games);
        }
        auto left_out =
            mapped(lineup.left_out, [](const auto& entry) { return entry.first + ": " + entry.second; });
        if (lineup.rules.pseudonyms && !left_out.empty()) {
            left_out = {count_of(std::ssize(left_out), "submission")};
        }
        return {{"title", lineup.title},
                {"summary", fmt::format("{}, {}, {} of {}", count_of(std::ssize(places_), "entrant"),
                                        count_of(std::ssize(lineup.rules.starts), "start"),
                                        count_of(games, "game"), lineup.game.name)},
                {"rows", rows()},
                {"grouped", standings_.groups > 1},
                {"scored", standings_.has_margins()},
                {"notes", standings_.notes},
                {"left_out", left_out},
                {"knockout", format == TournamentFormat::knockout},
                {"swiss", format == TournamentFormat::swiss},
                {"data", embed_json(data())}};
    }

private:
    std::string name_of(int entrant) const {
        const Standing& row = standings_.rows[places_[entrant]];
        return printable(row.pseudonym.empty() ? row.id : row.pseudonym);
    }

    Json rows() const {
        double least = 0;
        double most = 1;
        for (const Standing& row : standings_.rows) {
            if (row.rating) {
                least = std::min(least, row.rating->elo - row.rating->margin);
                most = std::max(most, row.rating->elo + row.rating->margin);
            }
        }
        Json rows = Json::array();
        for (const Standing& row : standings_.rows) {
            Json& view =
                rows.emplace_back(Json{{"rank", row.rank},
                                       {"name", name_of(row.entrant)},
                                       {"reference", is_reference(event_.lineup().entrants[row.entrant])},
                                       {"points", format_decimal(row.points(), 1)},
                                       {"wins", row.wins},
                                       {"draws", row.draws},
                                       {"losses", row.losses},
                                       {"faults", describe_faults(row)},
                                       {"lead", format_decimal(row.margin.value_or(0), 1)},
                                       {"rating", nullptr}});
            if (const auto& rating = row.rating) {
                const auto percent = [&](double elo) {
                    return format_decimal(100 * elo / (most - least), 2);
                };
                view["rating"] = {{"elo", std::llround(rating->elo)},
                                  {"margin", std::llround(rating->margin)},
                                  {"group", rating->group},
                                  {"left", percent(rating->elo - rating->margin - least)},
                                  {"width", percent(2 * rating->margin)}};
            }
        }
        return rows;
    }

    // What tournament.js reads. It gets places, since entrant numbers would reveal the order of the ids.
    Json data() const {
        const auto names = mapped(standings_.rows, [&](const Standing& row) { return name_of(row.entrant); });
        std::map<const Match*, Json> replays;
        try {
            replays = choose_replays();
        } catch (const InputError&) {
            replays.clear();  // an instructor's rules program does not run here; the results stand without it
        }
        Json rounds = Json::array();
        for (const Round& round : event_.rounds()) {
            Json& matches = rounds.emplace_back(Json::array());
            for (const Match& match : round) {
                if (match.settled) {
                    auto chosen = replays.extract(&match);
                    matches.push_back(entry_for(match, chosen ? std::move(chosen.mapped()) : Json::array()));
                }
            }
            if (event_.schedule().format < TournamentFormat::swiss) {
                std::sort(matches.begin(), matches.end());
            }
        }
        return {
            {"names", names}, {"rounds", std::move(rounds)}, {"hidden", event_.lineup().rules.pseudonyms}};
    }

    // [winner's place, loser's place or -1, their half points, games, replays]. A level match's winner is the
    // one that goes on, or else the better placed.
    Json entry_for(const Match& match, Json replays) const {
        const auto sort_key = [&](int side) {
            return std::pair(match.half_points(side), places_[match.sides[1 - side]]);
        };
        const bool by_rule = match.is_bye() || event_.schedule().format == TournamentFormat::knockout;
        const int top =
            (by_rule ? winner_of(event_.schedule(), match) == match.sides[0] : sort_key(0) > sort_key(1)) ? 0
                                                                                                          : 1;
        return {places_[match.sides[top]], match.is_bye() ? Json(-1) : Json(places_[match.sides[1 - top]]),
                match.half_points(top),    match.half_points(1 - top),
                match.games.size(),        std::move(replays)};
    }

    // A pair of games from each match in turn, the leaders' matches and the largest starts first.
    std::map<const Match*, Json> choose_replays() const {
        const std::unique_ptr<Game> game = make_game(event_.lineup().game);
        std::vector<const Match*> order;
        std::map<const Match*, Json> replays;
        std::size_t bytes = 0;
        std::size_t count = 0;
        for (const Match& match : event_.matches()) {
            if (!match.games.empty()) {
                order.push_back(&match);
            }
        }
        std::ranges::stable_sort(order, {}, [&](const Match* match) {
            return std::pair<std::size_t, std::size_t>(
                std::minmax(places_[match->sides[0]], places_[match->sides[1]], std::greater()));
        });
        for (std::int64_t from_end = 2; !order.empty(); from_end += 2) {
            std::erase_if(order, [&](const Match* match) { return std::ssize(match->games) < from_end; });
            for (const Match* match : order) {
                if (bytes > most_replay_bytes || count >= most_replays) {
                    return replays;
                }
                const std::int64_t pair = std::ssize(match->games) - from_end;
                for (const std::int64_t index : {pair, pair + 1}) {
                    if (match->games[index].batch >= 0) {
                        bytes +=
                            embed_json(replays[match].emplace_back(replay_of(*game, *match, index))).size();
                        ++count;
                    }
                }
            }
        }
        return replays;
    }

    Json replay_of(const Game& game, const Match& match, std::int64_t index) const {
        const GameRecord record = game_in(event_, match, index).record;
        const Outcome& outcome = match.games[index];
        const int first = static_cast<int>(index % 2);
        const bool hidden = event_.lineup().rules.pseudonyms;
        constexpr std::array results{"loses", "draws", "wins"};
        return {{"label", fmt::format("{} moves first and {}: {}", name_of(match.sides[first]),
                                      results.at(outcome.half_points[first]),
                                      game.describe_start(game.parse_position(record.start)))},
                {"id", hidden ? "" : game_id(event_.lineup(), match, index)},
                {"replay", replay_data(&game, record, name_of(match.sides[0]), name_of(match.sides[1]))}};
    }

    const TournamentState& event_;
    const Standings& standings_;
    std::vector<std::size_t> places_;  // by entrant
};

}  // namespace

void write_tournament_page(const TournamentState& event, const Standings& standings, std::ostream& out) {
    write_page(
        {.title = event.lineup().title, .body = "tournament.html", .scripts = {"replay.js", "tournament.js"}},
        TournamentPage(event, standings).view(), out);
}

}  // namespace arbiter
