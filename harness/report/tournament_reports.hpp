#pragma once

#include "harness/report/formats.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {

void write_standings_text(const Standings& standings, std::ostream& out);
void write_standings_json(const Standings& standings, std::ostream& out);
void write_standings_csv(const Standings& standings, std::ostream& out);

// With pseudonyms, these hold no id and nothing that a program wrote. The view for a lecture is of a
// knockout.
void write_tournament_page(const Event& event, const Event* other_stage, std::ostream& out);
void write_lecture_page(const Event& event, std::ostream& out);
// Brings up to date the files from which those pages load each match's games.
void remove_match_files(const fs::path& folder, const std::set<fs::path>& kept);
void write_match_files(const Event& event, const fs::path& report_folder);
// Of those files: their folder, and what stands for an entrant in their names.
std::string match_folder(const Event& event);
std::string match_file_name(const Event& event, const Match& match);
std::string match_token(const Event& event, int entrant);

// By tournament and id, for those that came to their end.
using Ranks = std::map<std::string, std::map<std::string, int>>;
Ranks ranks_in(const Database& record);
void write_moves(const Ranks& before, const Ranks& now, std::ostream& out);

// Writes the standings, games and page of each tournament in the record, then the class's reports, and
// returns the paths. `table`, if given, gets the standings as text.
std::vector<fs::path> write_all_reports(const Gradebook& gradebook, Rewrite which,
                                        std::ostream* table = nullptr);

}  // namespace arbiter
