// A script for each match, which hands its games to tournament.js. A page that is opened from disk may load a
// script, though no other kind of file. Its first line is a stamp of all that it was made from.

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/grading/causes.hpp"
#include "harness/grading/scenes.hpp"
#include "harness/report/page.hpp"
#include "harness/report/tournament_reports.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// The last of a longer match, which have the largest starts.
constexpr std::int64_t most_games = 200;

// An engine's games may be very long.
constexpr std::size_t enough_bytes = 48 * kibibyte;

Json games_of(const Event& event, const Game* game, const Match& match) {
    const Lineup& lineup = event.state.lineup();
    const std::vector<std::string> names = mapped(match.sides, [&](int side) { return event.names[side]; });
    Json games = Json::array();
    const std::int64_t count = std::ssize(match.games);
    std::size_t bytes = 0;
    for (std::int64_t index = std::max<std::int64_t>(count - most_games, 0);
         index < count && bytes < enough_bytes; ++index) {
        if (const std::int64_t batch = match.games[index].batch; batch >= 0) {
            const GameRecord record =
                load_game(event.state.record(), match.trial, {.number = index + 1, .batch = batch});
            const SeatRecord& first = record.at(Seat::first);
            const auto winner = std::ranges::find(record.seats, Value::win, &SeatRecord::result);
            constexpr std::array results{"loses", "draws", "wins"};
            games.push_back(
                {{"label",
                  game == nullptr
                      ? fmt::format("Game {}. {}", index + 1,
                                    describe_ending(record, names_by_seat(record, names)))
                      : fmt::format("{} moves first and {}: {}", names[first.entrant],
                                    results.at(static_cast<int>(first.result) + 1),
                                    start_in_a_list(game, record.start, start_number(lineup, index)))},
                 {"id", lineup.rules.pseudonyms ? "" : game_id(lineup, match, index)},
                 {"winner", winner == record.seats.end() ? "" : names[winner->entrant]},
                 {"replay", replay_data(game, record, names)}});
            bytes += game == nullptr ? games.back().dump().size() : 0;
        }
    }
    return games;
}

std::string stamp_of(const Event& event, const Match& match) {
    static const std::string templates = templates_digest();
    std::string facts = fmt::format(
        "{} {} {} {} {}", templates, event.state.lineup().label(), event.state.lineup().rules.pseudonyms,
        join(mapped(match.sides, [&](int side) { return event.names[side]; }), " "), match.games.size());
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

std::string match_file_name(const Event& event, const Match& match) {
    std::vector<std::string> tokens = mapped(match.sides, [&](int side) { return match_token(event, side); });
    std::ranges::sort(tokens);
    return fmt::format("{}-{}", join(tokens, "-"), match.meeting);
}

void write_match_files(const Event& event, const fs::path& report_folder) {
    const fs::path folder = report_folder / match_folder(event);
    fs::create_directories(folder);
    std::set<fs::path> current;
    try {
        const std::unique_ptr<Game> game =
            event.state.lineup().game.engine ? nullptr : make_game(event.state.lineup().game);
        for (const Match& match : event.state.matches()) {
            if (match.games.empty()) {
                continue;
            }
            const std::string name = match_file_name(event, match);
            const std::string stamp = stamp_of(event, match);
            std::string first_line;
            std::getline(std::ifstream(folder / (name + ".js")), first_line);
            if (first_line != stamp) {
                write_file(folder / ".draft", fmt::format("{}\nreceiveMatch(\"{}\", {});\n", stamp, name,
                                                          embed_json(games_of(event, game.get(), match))));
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
