#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/report/page.hpp"
#include "harness/report/text_format.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

class TournamentPage {
public:
    explicit TournamentPage(const Event& whole)
        : whole_(whole), event_(whole.state), standings_(whole.standings), places_(whole.places) {}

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
                {"lecture", "lecture" + url_escaped(whole_.suffix) + ".html"},
                {"swiss", format == TournamentFormat::swiss},
                {"data", embed_json(data())}};
    }

private:
    std::string name_of(int entrant) const { return whole_.names[entrant]; }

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
        const auto tokens =
            mapped(standings_.rows, [&](const Standing& row) { return match_token(whole_, row.entrant); });
        Json rounds = Json::array();
        for (const Round& round : event_.rounds()) {
            Json& matches = rounds.emplace_back(Json::array());
            for (const Match& match : round) {
                if (match.settled) {
                    matches.push_back(entry_for(match));
                }
            }
            if (event_.schedule().format < TournamentFormat::swiss) {
                std::sort(matches.begin(), matches.end());
            }
        }
        return {{"names", names},
                {"tokens", tokens},
                {"folder", url_escaped(match_folder(whole_))},
                {"rounds", std::move(rounds)},
                {"complete", event_.complete()},
                {"hidden", event_.lineup().rules.pseudonyms}};
    }

    // [winner's place, loser's place or -1, their half points, games, earlier meetings]. A level match's
    // winner is the one that goes on, or else the better placed.
    Json entry_for(const Match& match) const {
        const auto sort_key = [&](int side) {
            return std::pair(match.half_points(side), places_[match.sides[1 - side]]);
        };
        const bool by_rule = match.is_bye() || event_.schedule().format == TournamentFormat::knockout;
        const int top =
            (by_rule ? winner_of(event_.schedule(), match) == match.sides[0] : sort_key(0) > sort_key(1)) ? 0
                                                                                                          : 1;
        return {places_[match.sides[top]], match.is_bye() ? Json(-1) : Json(places_[match.sides[1 - top]]),
                match.half_points(top),    match.half_points(1 - top),
                match.games.size(),        match.meeting};
    }

    const Event& whole_;
    const TournamentState& event_;
    const Standings& standings_;
    const std::vector<std::size_t>& places_;
};

}  // namespace

void write_tournament_page(const Event& event, std::ostream& out) {
    write_page({.title = event.state.lineup().title,
                .body = "tournament.html",
                .scripts = {"replay.js", "matches.js", "tournament.js"},
                .loads_scripts = true},
               TournamentPage(event).view(), out);
}

void write_lecture_page(const Event& event, std::ostream& out) {
    write_page({.title = event.state.lineup().title,
                .body = "lecture.html",
                .scripts = {"replay.js", "matches.js", "lecture.js"},
                .loads_scripts = true},
               TournamentPage(event).view(), out);
}

}  // namespace arbiter
