#include "harness/store/inputs.hpp"

#include "common/error.hpp"
#include "common/serialize.hpp"
#include "harness/store/keys.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

// Paths below the run's folder are stored relative to it, so that the folder can be moved.
fs::path home_of(const Database& record) {
    return fs::weakly_canonical(record.path()).parent_path();
}

fs::path shortened(const Database& record, const fs::path& path) {
    const fs::path relative = path.lexically_relative(home_of(record));
    return relative.empty() || *relative.begin() == ".." ? path : relative;
}

fs::path restored(const Database& record, const fs::path& path) {
    return path.empty() ? path : home_of(record) / path;
}

}  // namespace

void save_run(Database& record, const RunInfo& run) {
    const nlohmann::json facts = pack(run);
    for (const auto& [name, value] : facts.items()) {
        record.run("REPLACE INTO run VALUES (?, ?)", {name, to_json_text(value)});
    }
    save_tasks(record, run.tasks, run.draws.value_or(run.seed));
}

void save_tasks(Database& record, const std::vector<Task>& tasks, std::uint64_t seed) {
    record.run_script("DELETE FROM tasks; DELETE FROM suites");
    int position = 0;
    for (const Task& task : tasks) {
        record.run("INSERT INTO tasks VALUES (?, ?, ?, ?)",
                   {task.name, ++position, to_json_text(task), Blob{to_msgpack(task.kind)}});
        for (const Suite& suite : task.suites) {
            record.run("INSERT INTO suites VALUES (?, ?, ?, ?, ?, ?, ?)",
                       {task.name, suite.name, ++position, suite_key(task, suite, seed), to_json_text(suite),
                        suite.kind->type_name, Blob{suite.kind->save()}});
        }
    }
    record.run("DELETE FROM programs WHERE task NOT IN (SELECT name FROM tasks)");
}

void mark_run_finished(Database& record) {
    record.run("REPLACE INTO run VALUES ('finished', 'true')");
}

RunInfo load_run(const Database& record) {
    auto run = from_json_text<RunInfo>(record.text("SELECT json_group_object(name, json(value)) FROM run"));
    for (const auto& row : record.rows("SELECT settings, terms FROM tasks ORDER BY position")) {
        Task& task = run.tasks.emplace_back(from_json_text<Task>(row[0]));
        task.kind = from_msgpack<TaskKind>(row[1]);
        for (const auto& stored : record.rows(
                 "SELECT settings, kind, terms FROM suites WHERE task = ? ORDER BY position", {task.name})) {
            Suite& suite = task.suites.emplace_back(from_json_text<Suite>(stored[0]));
            suite.kind = make_suite_kind(stored[1]);
            suite.kind->load(stored[2]);
        }
    }
    return run;
}

std::string load_suite_key(const Database& record, const Task& task, const Suite& suite) {
    return record.text("SELECT key FROM suites WHERE task = ? AND name = ?", {task.name, suite.name});
}

void save_submission(Database& record, const Submission& submission) {
    Submission stored = submission;
    stored.folder = shortened(record, submission.folder);
    record.run("INSERT INTO submissions VALUES (?, ?) ON CONFLICT DO UPDATE SET details = excluded.details",
               {submission.id, to_json_text(stored)});
}

void remove_submission(Database& record, const std::string& id) {
    record.run("DELETE FROM submissions WHERE id = ?", {id});
}

std::vector<std::string> submission_ids(const Database& record) {
    return record.column("SELECT id FROM submissions ORDER BY id");
}

Submission load_submission(const Database& record, const std::string& id) {
    const std::string details = record.text("SELECT details FROM submissions WHERE id = ?", {id});
    if (details.empty()) {
        throw InputError(record.path().string() + " has no submission " + excerpt(id));
    }
    auto submission = from_json_text<Submission>(details);
    submission.folder = restored(record, submission.folder);
    return submission;
}

void save_program(Database& record, const std::string& id, const Task& task, const ProgramEntry& entry) {
    Program program = entry.candidate.program;
    program.folder = shortened(record, program.folder);
    record.run("REPLACE INTO programs VALUES (?, ?, ?, ?, ?)",
               {id, task.name, program_key(entry.candidate, entry.sandbox), to_json_text(entry),
                Blob{to_msgpack(program)}});
}

void remove_program(Database& record, const std::string& id, const Task& task) {
    record.run("DELETE FROM programs WHERE submission = ? AND task = ?", {id, task.name});
}

std::optional<ProgramEntry> load_program(const Database& record, const std::string& id, const Task& task) {
    const auto rows = record.rows(
        "SELECT details, program, key FROM programs WHERE submission = ? AND task = ?", {id, task.name});
    if (rows.empty()) {
        return std::nullopt;
    }
    auto entry = from_json_text<ProgramEntry>(rows[0][0]);
    Program& program = entry.candidate.program = from_msgpack<Program>(rows[0][1]);
    program.folder = restored(record, program.folder);
    entry.key = rows[0][2];
    return entry;
}

std::set<std::string> build_keys(const Database& record, const std::string& id) {
    const std::vector<std::string> keys = record.column(
        "SELECT json_extract(details, '$.candidate.key') FROM programs WHERE submission = ?", {id});
    return {keys.begin(), keys.end()};
}

void save_lineups(Database& record, const std::vector<Lineup>& lineups) {
    record.run("DELETE FROM tournaments");
    for (const Lineup& lineup : lineups) {
        record.run("INSERT INTO tournaments VALUES (?, ?, ?, ?)",
                   {lineup.task, lineup.stage, to_json_text(lineup), Blob{to_msgpack(lineup.game)}});
    }
}

std::vector<Lineup> load_lineups(const Database& record) {
    std::vector<Lineup> lineups;
    for (const auto& row : record.rows("SELECT lineup, game FROM tournaments ORDER BY rowid")) {
        lineups.emplace_back(from_json_text<Lineup>(row[0])).game = from_msgpack<GameSpec>(row[1]);
    }
    return lineups;
}

}  // namespace arbiter
