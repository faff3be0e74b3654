#pragma once

#include "harness/report/formats.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {

void write_standings_text(const Standings& standings, std::ostream& out);
void write_standings_json(const Standings& standings, std::ostream& out);
void write_standings_csv(const Standings& standings, std::ostream& out);

// With pseudonyms, the page holds no id and nothing that a program wrote.
void write_tournament_page(const TournamentState& event, const Standings& standings, std::ostream& out);

// Writes the standings, games and page of each tournament in the record, then the grade reports if there are
// suites, and returns the paths. `table`, if given, gets the standings as text.
std::vector<fs::path> write_all_reports(const Gradebook& gradebook, Rewrite which,
                                        std::ostream* table = nullptr);

}  // namespace arbiter
