
#include <algorithm>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/store/inputs.hpp"
#include "harness/store/keys.hpp"
#include "harness/store/matches.hpp"
#include "harness/store/schema.hpp"
#include "harness/store/students.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// Format 1 kept games, limits and programs inside a job: its kind's number, and its fields.
Json job_in(const std::string& bytes) {
    return Json::from_msgpack(bytes).at(1);
}

Task read_task(const Json& settings, const Json& job) {
    auto task = unpack<Task>(settings);
    unpack(job.at("limits"), task.limits);
    const Json& game = job.at("game");
    if (settings.at("manual").get<bool>()) {
        task.kind = ManualTask();
    } else if (game.at("puzzle").get<bool>()) {
        task.kind = PuzzleTask{game.at("name")};
        task.interface = "protocol";
    } else if (!game.at("judge").is_null()) {
        task.kind = JudgeTask{unpack<Judge>(game.at("judge"))};
    } else {
        task.kind = GameTask{.game = unpack<GameSpec>(game),
                             .fresh_process = settings.at("fresh_process"),
                             .tournament = unpack<std::optional<Tournament>>(settings.at("tournament"))};
    }
    return task;
}

// The name of a suite's kind, and its settings as that kind stores them.
std::pair<std::string, Json> kind_of(const Task& task, const Json& settings, const Json& job) {
    if (!task.has_program()) {
        return {"staff-mark", {}};
    }
    if (!settings.at("award").is_null()) {
        return {"award", settings.at("award")};
    }
    if (job.contains("terms")) {
        return {"proof", job.at("terms")};
    }
    if (task.as<GameTask>() != nullptr) {
        return {"games", {{"opponent", settings.at("opponent")}, {"expect", job.at("expected")}}};
    }
    Json cases = job.at("cases");
    for (Json& given : cases) {
        if (const int courses = given.at("courses"); courses > 0) {
            given["parameters"]["courses"] = std::to_string(courses);
        }
        if (given.at("impossible").get<bool>()) {
            given["parameters"]["impossible"] = "true";
        }
    }
    return {task.as<PuzzleTask>() != nullptr ? "puzzle" : "judge", cases};
}

Suite read_suite(const Task& task, Json settings, const Json& job) {
    for (Json& seat : settings.at("seats")) {
        seat = seat == "first" ? Seat::first : Seat::second;
    }
    auto suite = unpack<Suite>(settings);
    unpack(job.value("play", job).at("limits"), suite.limits);
    const auto [kind, terms] = kind_of(task, settings, job);
    suite.kind = make_suite_kind(kind);
    suite.kind->load(to_msgpack(terms));
    return suite;
}

// A warm-up's key goes on after its tournament's.
void move_trials(Database& record, const std::string& old_key, const std::string& new_key) {
    record.run(
        "UPDATE trials SET suite_key = ?2 || substr(suite_key, length(?1) + 1) WHERE instr(suite_key, ?1) = "
        "1",
        {old_key, new_key});
}

void move_suites_to_new_keys(Database& record, const std::vector<Task>& tasks, std::uint64_t seed) {
    std::map<std::string, PastScore> past_scores = load_past_scores(record);
    for (const Task& task : tasks) {
        for (const Suite& suite : task.suites) {
            const std::string old_key = load_suite_key(record, task, suite);
            const std::string new_key = suite_key(task, suite, seed);
            if (!suite.starts.empty()) {
                move_trials(record, old_key, new_key);
            }
            record.run("UPDATE run SET value = replace(value, ?, ?) WHERE name = 'released'",
                       {release_key(task, suite, old_key), release_key(task, suite, new_key)});
            for (auto& [id, score] : past_scores) {
                const auto past = score.suites.find(suite_label(task, suite));
                if (past != score.suites.end() && past->second.suite_key == old_key) {
                    past->second.suite_key = new_key;
                }
            }
        }
    }
    save_past_scores(record, past_scores);
}

std::vector<Lineup> move_tournaments_to_new_keys(Database& record) {
    std::vector<Lineup> lineups;
    for (const auto& row : record.rows("SELECT lineup, job FROM tournaments ORDER BY rowid")) {
        Lineup& lineup = lineups.emplace_back(from_json_text<Lineup>(row[0]));
        unpack(job_in(row[1]).at("game"), lineup.game);
        const std::string old_key = std::exchange(lineup.games_key, games_key(lineup));
        move_trials(record, old_key, lineup.games_key);
    }
    return lineups;
}

// After time-outs in a row, format 1 tried a chunk's last two games, in a batch numbered one higher. Where
// the same side timed out in those, it forfeited the games between. A match that was cut short is left with
// gaps.
void summarise_match(Database& record, std::int64_t trial) {
    MatchSummary summary;
    std::map<std::int64_t, MatchGame> last_of_batch;
    for_each_batch(record, trial, [&](std::int64_t batch, const JobResult& result) {
        const auto games =
            mapped(result.games, [&](const GameRecord& game) { return match_game(game, batch); });
        if (batch % 3 == 1) {
            const MatchGame& last = last_of_batch.at(batch - 1);
            const int side = is_timeout(last.first) ? 0 : 1;
            const bool always_late = std::ranges::all_of(games, [&](const MatchGame& game) {
                return is_timeout(side == 0 ? game.first : game.second);
            });
            for (auto number = last.number + 1; always_late && number < games.at(0).number; ++number) {
                summary.games.push_back(forfeited_game(number, side));
            }
        }
        summary.games.insert(summary.games.end(), games.begin(), games.end());
        last_of_batch[batch] = games.at(games.size() - 1);
    });
    save_match(record, trial, summary);
}

}  // namespace

void upgrade_format_1(Database& record, const char* input_tables) {
    std::vector<Task> tasks;
    for (const auto& row : record.rows("SELECT settings, job FROM tasks ORDER BY position")) {
        const Json settings = Json::parse(row[0]);
        Task& task = tasks.emplace_back(read_task(settings, job_in(row[1])));
        for (const auto& suite :
             record.rows("SELECT settings, job FROM suites WHERE task = ? ORDER BY position", {task.name})) {
            task.suites.push_back(read_suite(task, Json::parse(suite[0]), job_in(suite[1])));
        }
    }
    const auto seed = from_json_text<std::uint64_t>(
        record.text("SELECT ifnull(max(value), 0) FROM run WHERE name = 'seed'"));
    move_suites_to_new_keys(record, tasks, seed);
    const std::vector<Lineup> lineups = move_tournaments_to_new_keys(record);

    const auto submissions = record.rows("SELECT id, details FROM submissions");
    const auto programs = record.rows("SELECT submission, task, key, details, job FROM programs");
    record.run_script(
        "DROP TABLE programs; DROP TABLE submissions; DROP TABLE tasks; DROP TABLE suites; DROP TABLE "
        "tournaments;"
        "ALTER TABLE trials RENAME COLUMN proof TO summary;"
        "ALTER TABLE batches ADD COLUMN format INTEGER NOT NULL DEFAULT 1;"
        "ALTER TABLE games ADD COLUMN result INTEGER;"
        "ALTER TABLE games ADD COLUMN score REAL;"
        "ALTER TABLE games ADD COLUMN opponent_score REAL;");
    record.run_script(input_tables);

    save_tasks(record, tasks, seed);
    save_lineups(record, lineups);
    for (const auto& row : submissions) {
        record.run("INSERT INTO submissions VALUES (?, ?)", {row[0], row[1]});
    }
    for (const auto& row : programs) {
        record.run("INSERT INTO programs VALUES (?, ?, ?, ?, ?)",
                   {row[0], row[1], row[2], row[3], Blob{to_msgpack(job_in(row[4]).at("player").at(1))}});
    }
    for (const auto& row : record.rows("SELECT id, summary FROM trials WHERE summary IS NOT NULL")) {
        record.run("UPDATE trials SET summary = ? WHERE id = ?", {Blob{without_sentences(row[1])}, row[0]});
    }
    upgrade_results(record);
    for (const std::string& trial : record.column(
             "SELECT id FROM trials WHERE suite_key LIKE 'tournament/%' AND suite_key NOT LIKE '%-start'")) {
        summarise_match(record, std::stoll(trial));
    }
}

}  // namespace arbiter
