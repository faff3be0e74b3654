#include "harness/report/tournament_reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "harness/report/csv_writer.hpp"

namespace arbiter {
namespace {

void write_games_csv(const TournamentState& event, bool has_scores, std::ostream& out) {
    const Lineup& lineup = event.lineup();
    CsvWriter csv(out);
    out << "first,second,result,round,start,first_fault,second_fault,game"
        << (has_scores ? ",first_score,second_score\n" : "\n");
    int round_number = 0;
    for (const Round& round : event.rounds()) {
        ++round_number;
        for (const Match& match : round) {
            for (std::int64_t index = 0; index < std::ssize(match.games); ++index) {
                const Outcome& game = match.games[index];
                const int first = static_cast<int>(index % 2);
                const int second = 1 - first;
                constexpr std::array shares{"0", "1/2", "1"};
                csv.text(lineup.entrants[match.sides[first]].id)
                    .text(lineup.entrants[match.sides[second]].id);
                csv.verbatim(fmt::format("{}-{}", shares.at(game.half_points[first]),
                                         shares.at(game.half_points[second])));
                csv.number(round_number).text(lineup.rules.starts[start_number(lineup, index)]);
                csv.text(event.fault(match, game, first)).text(event.fault(match, game, second));
                csv.text(game_id(lineup, match, index));
                for (int seat = 0; seat < 2 && has_scores; ++seat) {
                    csv.number(game.score
                                   ? std::optional(seat == first ? game.score->own : game.score->opponent)
                                   : std::nullopt);
                }
                csv.end_row();
            }
        }
    }
}

}  // namespace

std::vector<fs::path> write_all_reports(const Gradebook& gradebook, Rewrite which, std::ostream* table) {
    const std::vector<Lineup> lineups = load_lineups(gradebook.record());
    std::vector<fs::path> written;
    for (const Lineup& lineup : lineups) {
        const TournamentState event(gradebook.record(), lineup);
        const Standings standings = standings_of(event);
        const auto write = [&](const std::string& stem, const std::string& extension, const auto& content) {
            const fs::path path =
                gradebook.folder() / (stem + (lineups.size() > 1 ? "-" + lineup.task : "") + extension);
            if (which == Rewrite::all || !fs::exists(path)) {
                stream_to_file(path, content);
                written.push_back(path);
            }
        };
        write("standings", ".csv", [&](std::ostream& out) { write_standings_csv(standings, out); });
        write("standings", ".json", [&](std::ostream& out) { write_standings_json(standings, out); });
        write("games", ".csv",
              [&](std::ostream& out) { write_games_csv(event, standings.has_margins(), out); });
        write("report/tournament", ".html",
              [&](std::ostream& out) { write_tournament_page(event, standings, out); });
        if (table != nullptr) {
            *table << (&lineup == lineups.data() ? "" : "\n");
            write_standings_text(standings, *table);
        }
    }
    if (has_suites(gradebook.run().tasks)) {
        std::ranges::copy(write_report_files(gradebook, which), std::back_inserter(written));
    }
    return written;
}

}  // namespace arbiter
