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

// "{1} forfeited 6 games unplayed, as it did not build."
std::string why_forfeited(const TournamentState& event, const Match& match, int side, int shown_as) {
    std::map<std::string, std::int64_t> causes;
    for (const Outcome& game : match.games) {
        if (const std::string_view fault = event.fault(match, game, side); !fault.empty()) {
            ++causes[fault == "build_error" ? "unplayed, as it did not build"
                     : fault == "skipped"   ? "unplayed, as it hung or used up its time"
                                            : fmt::format("by {}", fault)];
        }
    }
    const auto parts =
        mapped(causes, [](const auto& cause) { return count_of(cause.second, "game") + " " + cause.first; });
    return parts.empty() ? "" : fmt::format("{{{}}} forfeited {}. ", shown_as, join(parts, ", and "));
}

// What the points do not show, with {0} for the side `top` and {1} for `bottom`.
std::string reason_for(const TournamentState& event, const Match& match, int top, int bottom) {
    std::string reason = why_forfeited(event, match, top, 0);
    if (top != bottom) {
        reason += why_forfeited(event, match, bottom, 1);
    }
    if (event.schedule().format == TournamentFormat::knockout) {
        constexpr std::array tie_breaks{"", "{0} goes through by fewer forfeits.",
                                        "{0} goes through by its lead in the score.",
                                        "{0} goes through as the better seed."};
        reason += tie_breaks.at(static_cast<std::size_t>(winner_of(event.schedule(), match).by));
    }
    return std::string(trim(reason));
}

class TournamentPage {
public:
    explicit TournamentPage(const Event& whole)
        : whole_(whole), event_(whole.state), standings_(whole.standings), places_(whole.places) {}

    Json view() {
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
                {"by_score", standings_.has_scores()},
                {"is_solo", lineup.game.seats() == 1},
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
            Json& view = rows.emplace_back(
                Json{{"rank", row.rank},
                     {"name", name_of(row.entrant)},
                     {"reference", is_reference(event_.lineup().entrants[row.entrant])},
                     {"points", row.score ? format_decimal(*row.score, 3) : format_decimal(row.points(), 1)},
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
    Json data() {
        const auto names = mapped(standings_.rows, [&](const Standing& row) { return name_of(row.entrant); });
        const auto tokens =
            mapped(standings_.rows, [&](const Standing& row) { return match_token(whole_, row.entrant); });
        Json rounds = Json::array();
        for (const Round& round : event_.rounds()) {
            Json& matches = rounds.emplace_back(Json::array());
            for (const Match& match : round) {
                if (match.settled) {
                    add_entries(match, matches);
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
                {"reasons", reasons_},
                {"complete", event_.complete()},
                {"hidden", event_.lineup().rules.pseudonyms}};
    }

    // For each pair in the match: [winner's place, loser's place or -1, their half points, games, the match's
    // file, its place among the reasons, and where it is ranked by score their mean scores]. A level match's
    // winner is the one that goes on, or else the better placed. In a game of one, the entrant is both.
    void add_entries(const Match& match, Json& entries) {
        if (match.is_bye()) {
            entries.push_back({places_[match.sides[0]], -1, 0, 0, 0, "", 0});
            return;
        }
        if (match.size() == 1) {
            entries.push_back(entry_for(match, 0, 0));
        }
        for (int one = 0; one < match.size(); ++one) {
            for (int another = one + 1; another < match.size(); ++another) {
                entries.push_back(entry_for(match, one, another));
            }
        }
    }

    Json entry_for(const Match& match, int top, int bottom) {
        const auto taken = [&](int side, int from) {
            std::int64_t sum = 0;
            for (const Outcome& game : match.games) {
                sum += game.between(side, from, event_.lineup().rules.rank_by).value_or(0);
            }
            return sum;
        };
        if (event_.schedule().format == TournamentFormat::knockout
                ? winner_of(event_.schedule(), match).entrant != match.sides[top]
                : std::pair(taken(top, bottom), places_[match.sides[bottom]]) <
                      std::pair(taken(bottom, top), places_[match.sides[top]])) {
            std::swap(top, bottom);
        }
        const auto [reason, is_new] =
            reason_places_.try_emplace(reason_for(event_, match, top, bottom), reasons_.size());
        if (is_new) {
            reasons_.push_back(reason->first);
        }
        Json entry{places_[match.sides[top]],
                   places_[match.sides[bottom]],
                   taken(top, bottom),
                   taken(bottom, top),
                   match.games.size(),
                   match.size() == 2 ? Json(match.meeting) : Json(match_file_name(whole_, match)),
                   reason->second};
        for (const int side : standings_.has_scores() ? std::vector{top, bottom} : std::vector<int>()) {
            const auto [sum, count] = match.scores(side, least_);
            entry.push_back(count > 0 ? Json(sum / static_cast<double>(count)) : Json());
        }
        return entry;
    }

    const Event& whole_;
    const TournamentState& event_;
    const Standings& standings_;
    const std::vector<std::size_t>& places_;
    std::vector<std::string> reasons_{""};
    std::map<std::string, std::size_t> reason_places_{{"", 0}};
    double least_ = standings_.has_scores() ? least_score(event_) : 0;
};

}  // namespace

void write_tournament_page(const Event& event, const Event* other_stage, std::ostream& out) {
    Json view = TournamentPage(event).view();
    if (other_stage != nullptr) {
        view["other_stage"] = {{"link", "tournament" + url_escaped(other_stage->suffix) + ".html"},
                               {"name", event.state.lineup().stage > 1 ? "The league" : "The final"}};
    }
    write_page({.title = event.state.lineup().title,
                .body = "tournament.html",
                .scripts = {"replay.js", "table.js", "matches.js", "tournament.js"},
                .loads_scripts = true},
               view, out);
}

void write_lecture_page(const Event& event, std::ostream& out) {
    write_page({.title = event.state.lineup().title,
                .body = "lecture.html",
                .scripts = {"replay.js", "matches.js", "lecture.js"},
                .loads_scripts = true},
               TournamentPage(event).view(), out);
}

}  // namespace arbiter
