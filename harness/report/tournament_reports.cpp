#include "harness/report/tournament_reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "harness/report/csv_writer.hpp"
#include "harness/report/page.hpp"
#include "harness/report/text_format.hpp"
#include "harness/store/out_folder.hpp"

namespace arbiter {
namespace {

// Where a game is not for two, each seat has a row.
void write_seats_csv(const TournamentState& event, std::ostream& out) {
    const Lineup& lineup = event.lineup();
    CsvWriter csv(out);
    out << "game,seat,entrant,result,score,fault\n";
    for (const Match& match : event.matches()) {
        for (std::int64_t index = 0; index < std::ssize(match.games); ++index) {
            for (std::int64_t seat = 0; const int side : seating_in_match(lineup, index)) {
                const SideOutcome& own = match.games[index].sides[side];
                csv.text(game_id(lineup, match, index))
                    .number(++seat)
                    .text(lineup.entrants[match.sides[side]].id);
                csv.text(name_of(static_cast<Value>(own.half_points - 1))).number(own.score);
                csv.text(event.fault(match, match.games[index], side)).end_row();
            }
        }
    }
}

void write_games_csv(const TournamentState& event, bool has_scores, std::ostream& out) {
    const Lineup& lineup = event.lineup();
    if (lineup.game.seats() != 2) {
        write_seats_csv(event, out);
        return;
    }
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
                csv.verbatim(fmt::format("{}-{}", shares.at(game.sides[first].half_points),
                                         shares.at(game.sides[second].half_points)));
                csv.number(round_number).text(lineup.rules.starts[start_number(lineup, index)]);
                csv.text(event.fault(match, game, first)).text(event.fault(match, game, second));
                csv.text(game_id(lineup, match, index));
                for (int seat = 0; seat < 2 && has_scores; ++seat) {
                    csv.number(game.sides[seat == 0 ? first : second].score);
                }
                csv.end_row();
            }
        }
    }
}

// The pages of a tournament that is no longer played may name those whom the present ones do not.
void remove_stale_pages(const fs::path& folder, const std::set<fs::path>& current) {
    std::error_code absent;
    for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(folder, absent), {})) {
        const std::string name = path.stem().string().substr(0, path.stem().string().find('-'));
        if (current.contains(path)) {
            continue;
        }
        if (name == "matches" && fs::is_directory(path)) {
            remove_match_files(path, {});
            fs::remove(path, absent);
        } else if ((name == "tournament" || name == "lecture") && is_our_page(path)) {
            fs::remove(path);
        }
    }
}

}  // namespace

std::vector<fs::path> write_all_reports(const Gradebook& gradebook, Rewrite which, std::ostream* table) {
    const SlowStep step("Writing the reports");
    std::vector<fs::path> written;
    std::set<fs::path> current;
    for (const Event& event : gradebook.events()) {
        const Standings& standings = event.standings;
        const auto write = [&](const std::string& stem, const std::string& extension, const auto& content) {
            const fs::path path = gradebook.folder() / (stem + event.suffix + extension);
            current.insert(path);
            if (which == Rewrite::all || !fs::exists(path)) {
                stream_to_file(claim_file(gradebook.folder(), stem + event.suffix + extension), content);
                written.push_back(path);
            }
        };
        write("standings", ".csv", [&](std::ostream& out) { write_standings_csv(standings, out); });
        write("standings", ".json", [&](std::ostream& out) { write_standings_json(standings, out); });
        write("games", ".csv", [&](std::ostream& out) {
            write_games_csv(event.state, standings.has_margins() || standings.has_scores(), out);
        });
        const auto other_stage = std::ranges::find_if(gradebook.events(), [&](const Event& each) {
            return &each != &event && each.state.lineup().task == event.state.lineup().task;
        });
        write("report/tournament", ".html", [&](std::ostream& out) {
            write_tournament_page(event, other_stage == gradebook.events().end() ? nullptr : &*other_stage,
                                  out);
        });
        if (event.state.schedule().format == TournamentFormat::knockout) {
            write("report/lecture", ".html", [&](std::ostream& out) { write_lecture_page(event, out); });
        }
        write_match_files(event, gradebook.folder() / "report");
        current.insert(gradebook.folder() / "report" / match_folder(event));
        if (table != nullptr) {
            *table << (&event == &gradebook.events().front() ? "" : "\n");
            write_standings_text(standings, *table);
        }
    }
    remove_stale_pages(gradebook.folder() / "report", current);
    std::ranges::copy(write_report_files(gradebook, which), std::back_inserter(written));
    return written;
}

Ranks ranks_in(const Database& record) {
    Ranks ranks;
    for (const Lineup& lineup : load_lineups(record)) {
        const TournamentState event(record, lineup);
        for (const Standing& row : event.complete() ? standings_of(event).rows : std::vector<Standing>()) {
            ranks[lineup.label()][row.id] = row.rank;
        }
    }
    return ranks;
}

void write_moves(const Ranks& before, const Ranks& now, std::ostream& out) {
    for (const auto& [label, ranks] : now) {
        if (!before.contains(label)) {
            continue;
        }
        const auto place = [](const std::map<std::string, int>& all, const std::string& id) {
            return all.contains(id) ? std::to_string(all.at(id)) : "not entered";
        };
        std::map<std::string, int> everyone = ranks;
        everyone.insert(before.at(label).begin(), before.at(label).end());
        std::multimap<int, std::string> lines;
        for (const auto& [id, rank] : everyone) {
            if (const std::string from = place(before.at(label), id); from != place(ranks, id)) {
                lines.emplace(rank, fmt::format("  {}: {} -> {}\n", on_one_line(id), from, place(ranks, id)));
            }
        }
        out << fmt::format("\n{} moved since the last run{}{}\n",
                           lines.empty() ? "Nobody has" : count_of(std::ssize(lines), "entrant"),
                           now.size() > 1 ? ", in " + on_one_line(label) : "", lines.empty() ? "." : ":");
        for (const auto& [rank, line] : lines) {
            out << line;
        }
    }
}

}  // namespace arbiter
