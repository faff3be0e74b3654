// Up to format 2, a game was one player's: it had an opponent, and moves that took turns but for the extra
// ones.

#include <fmt/core.h>

#include "common/serialize.hpp"
#include "harness/store/compression.hpp"
#include "harness/store/inputs.hpp"
#include "harness/store/schema.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

Json verbatim(const std::string& message) {
    return pack(Reason{Code::verbatim, {{"message", message}}});
}

void upgrade_conduct(Json& conduct) {
    const std::string message = conduct.is_null() ? "" : conduct.value("message", "");
    const std::string cause = conduct.is_null() ? "" : conduct.value("cause", "");
    if (!message.empty() || !cause.empty()) {
        conduct["reason"] = pack(Reason{Code::verbatim, {{"message", message}, {"cause", cause}}});
    }
}

Steps steps_of(const Json& game) {
    const auto extra_turns = game.value("extra_turns", std::set<std::int64_t>());
    Steps steps;
    Seat mover = Seat::second;
    for (const std::string& move : split(game.value("moves", ""), move_separator)) {
        mover = extra_turns.contains(steps.size() + 1) ? mover : other(mover);
        steps.add(mover, move);
    }
    return steps;
}

Json with_seats(const Json& old) {
    auto game = unpack<GameRecord>(old);
    game.seats = blank_record({.seat = game.seat}).seats;
    game.steps = steps_of(old);
    game.set_result(old.at("result"));
    SeatRecord& theirs = game.at(other(game.seat));
    unpack(old.at("player"), game.player());
    unpack(old.value("opponent", Json()), theirs.conduct);
    if (const auto score = unpack<std::optional<Score>>(old.value("score", Json()))) {
        game.at(game.seat).score = score->own;
        theirs.score = score->opponent;
    }
    return pack(game);
}

std::string upgraded_journal(const std::string& bytes) {
    Json journal = Json::from_msgpack(bytes);
    for (Json& entry : journal) {
        entry["steps"] =
            pack(entry.value("is_broken", false) ? Steps{.moves = entry.at("moves")} : steps_of(entry));
        for (Json& game : entry["whole"]) {
            game = with_seats(game);
        }
    }
    return encode(unpack<std::vector<JournalEntry>>(journal));
}

void upgrade_batch(Database& record, const std::string& rowid) {
    const auto row = record.rows("SELECT format, result FROM batches WHERE rowid = ?", {rowid}).at(0);
    // One that is damaged is reported when it is asked for.
    if (const std::optional<std::string> bytes = decompress(row[1])) {
        Json result = Json::from_msgpack(row[0] == "1" ? without_sentences(*bytes) : *bytes);
        for (Json& game : result.at("games")) {
            game = with_seats(game);
        }
        auto upgraded = unpack<JobResult>(result);
        if (upgraded.paused) {
            upgraded.paused->journal = upgraded_journal(upgraded.paused->journal);
        }
        record.run("UPDATE batches SET result = ? WHERE rowid = ?",
                   {Blob{compress(encode(upgraded))}, rowid});
    }
}

}  // namespace

// Format 1 wrote every field, and differs from format 2 only in those that held sentences.
std::string without_sentences(std::string_view bytes) {
    Json result = Json::from_msgpack(bytes.begin(), bytes.end());
    for (Json& game : result.at("games")) {
        upgrade_conduct(game.at("player"));
        upgrade_conduct(game.at("opponent"));
        for (Json& warning : game.at("warnings")) {
            warning = Json::object({{"reason", verbatim(warning)}});
        }
    }
    if (Json& proof = result.at("proof"); !proof.is_null()) {
        proof["statement"] = verbatim(proof.at("statement"));
        for (Json& remark : proof.at("remarks")) {
            remark = verbatim(remark);
        }
    }
    return to_msgpack(result);
}

std::string upgraded_game(std::string_view bytes) {
    return to_msgpack(with_seats(Json::from_msgpack(bytes)));
}

void upgrade_results(Database& record) {
    for (const std::string& rowid : record.column("SELECT rowid FROM batches")) {
        upgrade_batch(record, rowid);
    }
    record.run_script(
        "ALTER TABLE batches DROP COLUMN format;"
        "ALTER TABLE documents ADD COLUMN is_servers INTEGER NOT NULL DEFAULT 0");
}

void upgrade_format_2(Database& record, const char* input_tables) {
    upgrade_results(record);
    const std::array<std::pair<std::string_view, std::string_view>, 5> kept{
        {{"tasks", "*"},
         {"suites", "*"},
         {"tournaments", "*"},
         {"submissions", "id, details"},
         {"programs", "submission, task, key, details, program"}}};
    for (const auto& [table, columns] : kept) {
        record.run_script(fmt::format("CREATE TEMP TABLE kept_{0} AS SELECT {1} FROM {0}", table, columns));
    }
    record.run_script(
        "DROP VIEW programs; DROP VIEW submissions; DROP TABLE attempt_programs; DROP TABLE attempts;"
        "DROP TABLE tasks; DROP TABLE suites; DROP TABLE tournaments");
    record.run_script(input_tables);
    for (const auto& [table, columns] : kept) {
        record.run_script(fmt::format("INSERT INTO {0} SELECT * FROM kept_{0}; DROP TABLE kept_{0}", table));
    }
    // Format 1 gave even those who do not build a place in a knockout.
    for (const auto& row : record.rows(
             "SELECT rowid, lineup FROM tournaments WHERE NOT json_extract(lineup, '$.brackets_everyone')")) {
        auto lineup = from_json_text<Lineup>(row[1]);
        for (Entrant& entrant : lineup.entrants) {
            entrant.sits_out = lineup.rules.format == TournamentFormat::knockout && !entrant.absent.empty();
        }
        record.run("UPDATE tournaments SET lineup = ? WHERE rowid = ?", {to_json_text(lineup), row[0]});
    }
}

}  // namespace arbiter
