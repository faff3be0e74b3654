// A script for each match, which hands its games to tournament.js. A page that is opened from disk may load a
// script, though no other kind of file. Its first line is a stamp of all that it was made from.

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "harness/report/page.hpp"
#include "harness/report/tournament_reports.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// The last of a longer match, which have the largest starts.
constexpr std::int64_t most_games = 200;

Json games_of(const Event& event, const Game& game, const Match& match) {
    const Lineup& lineup = event.state.lineup();
    Json games = Json::array();
    const std::int64_t count = std::ssize(match.games);
    for (std::int64_t index = std::max<std::int64_t>(count - most_games, 0); index < count; ++index) {
        if (const std::int64_t batch = match.games[index].batch; batch >= 0) {
            const GameRecord record =
                load_game(event.state.record(), match.trial, {.number = index + 1, .batch = batch});
            const auto first = static_cast<std::size_t>(index % 2);
            constexpr std::array results{"loses", "draws", "wins"};
            games.push_back(
                {{"label", fmt::format("{} moves first and {}: {}", event.names[match.sides[first]],
                                       results.at(match.games[index].half_points[first]),
                                       game.describe_start(game.parse_position(record.start)))},
                 {"id", lineup.rules.pseudonyms ? "" : game_id(lineup, match, index)},
                 {"winner", record.result() == Value::draw
                                ? ""
                                : event.names[match.sides[record.result() == Value::win ? 0 : 1]]},
                 {"replay",
                  replay_data(&game, record, event.names[match.sides[0]], event.names[match.sides[1]])}});
        }
    }
    return games;
}

std::string stamp_of(const Event& event, const Match& match) {
    static const std::string templates = templates_digest();
    std::string facts = fmt::format("{} {} {} {} {} {}", templates, event.state.lineup().label(),
                                    event.state.lineup().rules.pseudonyms, event.names[match.sides[0]],
                                    event.names[match.sides[1]], match.games.size());
    for (const std::string& checksum : event.state.record().column(
             "SELECT substr(result, -4) FROM batches WHERE trial = ?", {match.trial})) {
        facts += checksum;
    }
    return "// " + sha256(event.state.lineup().rules.pseudonym_secret + facts).substr(0, 16);
}

}  // namespace

std::string match_folder(const Event& event) {
    return "matches" + event.suffix;
}

std::string match_token(const Event& event, int entrant) {
    const Lineup& lineup = event.state.lineup();
    return sha256("file " + lineup.rules.pseudonym_secret + lineup.entrants[entrant].id).substr(0, 10);
}

void write_match_files(const Event& event, const fs::path& report_folder) {
    const fs::path folder = report_folder / match_folder(event);
    fs::create_directories(folder);
    std::set<fs::path> current;
    try {
        const std::unique_ptr<Game> game = make_game(event.state.lineup().game);
        for (const Match& match : event.state.matches()) {
            if (match.games.empty()) {
                continue;
            }
            std::array tokens{match_token(event, match.sides[0]), match_token(event, match.sides[1])};
            std::ranges::sort(tokens);
            const std::string name = fmt::format("{}-{}-{}", tokens[0], tokens[1], match.meeting);
            const std::string stamp = stamp_of(event, match);
            std::string first_line;
            std::getline(std::ifstream(folder / (name + ".js")), first_line);
            if (first_line != stamp) {
                write_file(folder / ".draft", fmt::format("{}\nreceiveMatch(\"{}\", {});\n", stamp, name,
                                                          embed_json(games_of(event, *game, match))));
                fs::rename(folder / ".draft", folder / (name + ".js"));
            }
            current.insert(folder / (name + ".js"));
        }
    } catch (const InputError&) {
        current.clear();  // an instructor's rules program does not run here; the results stand without it
    }
    remove_match_files(folder, current);
}

void remove_match_files(const fs::path& folder, const std::set<fs::path>& kept) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
        if (file.extension() == ".js" && !kept.contains(file)) {
            fs::remove(file);
        }
    }
}

}  // namespace arbiter
