#include "harness/store/trials.hpp"

#include <SQLiteCpp/Column.h>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/store/compression.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

JobResult unpack_batch(const Database& record, std::string_view packed) {
    const std::optional<std::string> bytes = decompress(packed);
    if (!bytes) {
        record.throw_damaged("a batch of games cannot be unpacked");
    }
    return decode_result(*bytes);
}

std::string packed_batch(const Database& record, std::int64_t trial, std::int64_t batch) {
    std::string packed =
        record.text("SELECT result FROM batches WHERE trial = ? AND batch = ?", {trial, batch});
    if (packed.empty()) {
        record.throw_damaged("a batch of games is missing");
    }
    return packed;
}

GameRow read_game(const Database& record, const SQLite::Statement& row) {
    const auto cell = [&](int column) { return row.getColumn(column); };
    const auto verdict = parse_verdict(cell(3).getText());
    if (!verdict) {
        record.throw_damaged("a game has an unknown verdict");
    }
    return {.number = cell(0).getInt64(),
            .start = cell(1).getString(),
            .seat = parse_seat(cell(2).getText()).value_or(Seat::second),
            .verdict = *verdict,
            .usage = {Duration(cell(4).getInt64()), Duration(cell(5).getInt64()), cell(6).getInt64(),
                      cell(7).getDouble()},
            .warnings = cell(8).getInt64(),
            .batch = cell(9).getInt64(),
            .result = cell(10).isNull() ? std::nullopt : std::optional(static_cast<Value>(cell(10).getInt())),
            .score = cell(11).isNull() ? std::nullopt
                                       : std::optional(Score{cell(11).getDouble(), cell(12).getDouble()})};
}

std::vector<GameRow> select_games(const Database& record, std::int64_t trial, const std::string& condition) {
    std::vector<GameRow> games;
    record.for_each_row(
        "SELECT number, start, seat, verdict, cpu, wall, memory, time_share, warnings, batch, result, score, "
        "opponent_score FROM games WHERE trial = ? " +
            condition + " ORDER BY number",
        {trial}, [&](const SQLite::Statement& row) { games.push_back(read_game(record, row)); });
    return games;
}

}  // namespace

std::optional<Trial> find_trial(const Database& record, std::string_view program_key,
                                std::string_view suite_key) {
    const std::int64_t id = record.number("SELECT id FROM trials WHERE program_key = ? AND suite_key = ?",
                                          {program_key, suite_key});
    return id == 0 ? std::nullopt : std::optional(load_trial(record, id));
}

Trial load_trial(const Database& record, std::int64_t id) {
    const auto rows = record.rows("SELECT finished, error, summary FROM trials WHERE id = ?", {id});
    if (rows.empty()) {
        record.throw_damaged("a trial is missing");
    }
    return {.id = id, .finished = rows[0][0] != "0", .error = rows[0][1], .summary = rows[0][2]};
}

TrialSummary summary_of(const Trial& trial) {
    return trial.summary.empty() ? TrialSummary() : from_msgpack<TrialSummary>(trial.summary);
}

Trial open_trial(Database& record, std::string_view program_key, std::string_view suite_key) {
    record.run(
        "INSERT INTO trials (program_key, suite_key) VALUES (?, ?) "
        "ON CONFLICT (program_key, suite_key) DO UPDATE SET error = '' WHERE error != ''",
        {program_key, suite_key});
    return find_trial(record, program_key, suite_key).value();
}

void fail_trial(Database& record, std::int64_t trial, std::string_view error) {
    record.run("UPDATE trials SET error = ? WHERE id = ?", {error, trial});
}

void finish_trial(Database& record, std::int64_t trial, const std::vector<GameRow>& games,
                  const TrialSummary& summary) {
    for (const GameRow& game : games) {
        SqlValues cells{trial,
                        game.number,
                        game.start,
                        name_of(game.seat),
                        name_of(game.verdict),
                        game.usage.cpu.count(),
                        game.usage.wall.count(),
                        game.usage.memory,
                        game.usage.time_share,
                        game.warnings,
                        game.batch,
                        {},
                        {},
                        {}};
        if (game.result) {
            cells[11] = static_cast<int>(*game.result);
        }
        if (game.score) {
            cells[12] = game.score->own;
            cells[13] = game.score->opponent;
        }
        record.run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", cells);
    }
    record.run(
        "DELETE FROM batches WHERE trial = ?1 AND batch NOT IN (SELECT batch FROM games WHERE trial = ?1)",
        {trial});
    save_summary(record, trial, to_msgpack(summary));
}

void replace_games(Database& record, std::int64_t trial, const std::vector<GameRecord>& games,
                   const TrialSummary& summary) {
    const std::int64_t batch =
        1 + record.number("SELECT max(0, max(batch)) FROM batches WHERE trial = ?", {trial});
    save_batch(record, trial, batch, {.games = games});
    finish_trial(record, trial, mapped(games, [&](const GameRecord& game) { return row_of(game, batch); }),
                 summary);
}

void save_summary(Database& record, std::int64_t trial, const std::string& summary) {
    record.run("UPDATE trials SET finished = 1, summary = ? WHERE id = ?", {Blob{summary}, trial});
}

void copy_trial(Database& record, std::int64_t trial, std::string_view suite_key) {
    for (const std::string& copy :
         record.column("INSERT OR IGNORE INTO trials SELECT NULL, program_key, ?, finished, error, summary "
                       "FROM trials WHERE id = ? RETURNING id",
                       {suite_key, trial})) {
        for_each_batch(record, trial, [&](std::int64_t batch, const JobResult& result) {
            save_batch(record, std::stoll(copy), batch, result);
        });
        finish_trial(record, std::stoll(copy), load_games(record, trial),
                     summary_of(load_trial(record, trial)));
    }
}

void drop_trial(Database& record, std::string_view program_key, std::string_view suite_key) {
    record.run("DELETE FROM trials WHERE program_key = ? AND suite_key IN (?2, ?2 || '/open')",
               {program_key, suite_key});
}

void drop_unused_trials(Database& record) {
    record.run_script(
        "DELETE FROM trials WHERE suite_key NOT LIKE 'tournament/%' AND id NOT IN ("
        "  SELECT trials.id FROM programs JOIN suites USING (task)"
        "  JOIN trials ON program_key = programs.key AND suite_key IN (suites.key, suites.key || '/open'))"
        "  AND (program_key, suite_key) NOT IN ("
        "  SELECT ifnull(json_extract(settings, '$.zero_key'), ''), key FROM suites);"
        "PRAGMA incremental_vacuum");
}

void drop_other_tournament_trials(Database& record, const std::set<std::int64_t>& used) {
    for (const std::string& id : record.column("SELECT id FROM trials WHERE suite_key LIKE 'tournament/%'")) {
        if (!used.contains(std::stoll(id))) {
            record.run("DELETE FROM trials WHERE id = ?", {id});
        }
    }
}

void save_batch(Database& record, std::int64_t trial, std::int64_t batch, const JobResult& result) {
    record.run("INSERT INTO batches VALUES (?, ?, ?)", {trial, batch, Blob{compress(encode(result))}});
}

JobResult load_batch(const Database& record, std::int64_t trial, std::int64_t batch) {
    return unpack_batch(record, packed_batch(record, trial, batch));
}

void for_each_batch(const Database& record, std::int64_t trial,
                    const std::function<void(std::int64_t, const JobResult&)>& visit) {
    for (const std::string& batch :
         record.column("SELECT batch FROM batches WHERE trial = ? ORDER BY rowid", {trial})) {
        visit(std::stoll(batch), load_batch(record, trial, std::stoll(batch)));
    }
}

std::vector<GameRow> load_games(const Database& record, std::int64_t trial) {
    return select_games(record, trial, "");
}

std::vector<GameRow> load_games_not_won(const Database& record, std::int64_t trial) {
    return select_games(record, trial,
                        "AND result < 1 AND verdict NOT IN ('excused', 'skipped', 'unsupported')");
}

GameRecord load_game(const Database& record, std::int64_t trial, const GameRow& row) {
    // Games are mostly asked for in runs from one batch. Its bytes name it, so what is kept is never stale.
    static std::optional<std::pair<std::string, JobResult>> last;
    if (std::string packed = packed_batch(record, trial, row.batch); !last || packed != last->first) {
        JobResult batch = unpack_batch(record, packed);
        last.emplace(std::move(packed), std::move(batch));
    }
    for (const GameRecord& game : last->second.games) {
        if (game.number == row.number) {
            return game;
        }
    }
    record.throw_damaged("a game is missing from its batch");
}

}  // namespace arbiter
