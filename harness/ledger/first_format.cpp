#include "harness/ledger/first_format.hpp"

#include <sys/stat.h>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/lateness.hpp"
#include "harness/ledger/board.hpp"
#include "harness/store/matches.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

struct OldGrade {
    std::string digest;  // empty after a judge error
    std::string score;   // "60 of 70"
    std::string note;
    bool needs_a_look = false;

    FIELDS(digest, score, note, needs_a_look)
};

struct OldAttempt {
    std::int64_t number = 0;
    std::string student;
    std::time_t time = 0;
    bool is_chosen = false;
    std::optional<OldGrade> grade;
    std::optional<double> rating;

    std::string key() const { return sha256(fmt::format("attempt {} {}", number, student)).substr(0, 16); }

    FIELDS(number, student, time, is_chosen, grade, rating)
};

using OldAttempts = std::map<std::int64_t, OldAttempt>;

const std::string last_upgrade_key = "upgraded";

bool has_table(const Database& database, const std::string& name) {
    return database.number("SELECT count(*) FROM sqlite_master WHERE name = ?", {name}) > 0;
}

OldAttempts old_attempts(const Database& database) {
    OldAttempts attempts;
    if (has_first_format(database)) {
        for (const auto& row : database.rows("SELECT number, details FROM attempts")) {
            attempts[std::stoll(row[0])] = from_json_text<OldAttempt>(row[1]);
        }
    }
    return attempts;
}

// A restore of serve.db left such folders without their rows.
void add_rowless(const fs::path& folder, OldAttempts& attempts) {
    for (const fs::path& attempt : first_formats_attempts(folder)) {
        std::error_code absent;
        for (const fs::path& files : fs::directory_iterator(attempt / "class", absent)) {
            struct stat status{};
            ::stat(files.c_str(), &status);
            const std::int64_t number = std::stoll(attempt.filename());
            attempts.emplace(number, OldAttempt{number, files.filename(), status.st_mtime});
        }
    }
}

std::vector<Act> old_acts(const Database& database) {
    std::vector<Act> acts;
    if (!has_first_format(database)) {
        return acts;
    }
    acts.push_back({.value = database.text("SELECT value FROM facts WHERE name = 'secret'")});
    const bool has_tokens = has_table(database, "links");
    for (const auto& row :
         database.rows(has_tokens ? "SELECT id, token FROM links" : "SELECT id, hash FROM token_hashes")) {
        acts.push_back(
            {.kind = Act::Kind::link, .whom = {row[0]}, .value = has_tokens ? sha256(row[1]) : row[1]});
    }
    for (const auto& row : database.rows("SELECT id, until FROM extensions")) {
        acts.push_back({.actor = staff_key, .kind = Act::Kind::extension, .whom = {row[0]}, .value = row[1]});
    }
    return acts;
}

// An id was all that a person had, so it becomes their key. Teams were those of the roster of the day.
Course old_people(const fs::path& folder, const OldAttempts& attempts, const std::vector<Act>& acts,
                  const ClassFiles& files) {
    if (!files.documents.contains("roster")) {
        throw InputError("{} is from an earlier Arbiter, which did not keep the roster; give --roster",
                         folder.string());
    }
    std::set<std::string> ids;
    for (const Act& act : acts) {
        ids.insert(act.whom.begin(), act.whom.end());
    }
    for (const auto& [number, attempt] : attempts) {
        ids.insert(attempt.student);
    }
    ids.erase(staff_key);
    Course course;
    for (const std::string& id : ids) {
        course.people[id] = {id, id};
    }
    enrol(course, files.documents.at("roster"), files.teams);
    std::erase_if(course.people, [&](const auto& person) { return !ids.contains(person.first); });
    return course;
}

std::string text_if_there(const fs::path& path) {
    return fs::exists(path) ? read_file(path) : "";
}

}  // namespace

bool has_first_format(const Database& database) {
    return has_table(database, "extensions");
}

std::vector<fs::path> first_formats_attempts(const fs::path& folder) {
    std::vector<fs::path> attempts;
    std::error_code absent;
    for (const fs::path& entry : fs::directory_iterator(folder / journals_folder, absent)) {
        if (is_digits(entry.filename().string())) {
            attempts.push_back(entry);
        }
    }
    return attempts;
}

void journal_first_format(const fs::path& folder, const Database& database, const ClassFiles& files,
                          const fs::path& journals) {
    OldAttempts attempts = old_attempts(database);
    add_rowless(folder, attempts);
    std::vector<Act> acts = old_acts(database);
    if (attempts.empty() && acts.empty()) {
        return;
    }
    const std::map<std::string, Extent> known = index_journals(journals);
    if (known.contains(last_upgrade_key) &&
        std::ranges::all_of(attempts, [&](const auto& old) { return known.contains(old.second.key()); })) {
        return;
    }
    const Course course = old_people(folder, attempts, acts, files);
    JournalWriter writer(journals);
    for (const auto& [number, old] : attempts) {
        const Person& sender = course.people.at(old.student);
        const Timestamp time{std::chrono::local_seconds(std::chrono::seconds(old.time)),
                             std::chrono::minutes(0)};
        const fs::path sent = folder / journals_folder / std::to_string(number) / "class" / old.student;
        std::vector<Posting> postings{
            {Attempt{number, old.key(), sender.key, course.team_of(sender), sender.team, time}}};
        if (!known.contains(old.key())) {
            std::error_code absent;
            for (const fs::directory_entry& file : fs::recursive_directory_iterator(sent, absent)) {
                if (file.is_regular_file()) {
                    postings[0].files[file.path().lexically_relative(sent)] = read_file(file);
                }
            }
            writer.append(postings, [] {});
        }
        if (old.is_chosen) {
            acts.push_back({.kind = Act::Kind::choice, .whom = course.team_of(sender), .value = old.key()});
        }
    }
    acts.push_back({.kind = Act::Kind::edit,
                    .people = mapped(course.people, [](const auto& person) { return person.second; }),
                    .documents = files.documents});
    std::vector<Posting> postings;
    for (std::int64_t number = 0; Act & act : acts) {
        act.key = &act == &acts.back() ? last_upgrade_key : sha256(to_msgpack(act)).substr(0, 16);
        act.number = ++number;
        act.time = present_time();
        if (!known.contains(act.key) && !known.contains(last_upgrade_key)) {
            postings.push_back({.act = act});
        }
    }
    writer.append(postings, [] {});
}

// Its folders have no marks.
void remove_first_formats_export(const fs::path& folder, const Database& database) {
    for (const auto& [number, attempt] : old_attempts(database)) {
        fs::remove_all(folder / export_folder / attempt.student);
    }
    fs::remove_all(folder / export_folder / ".handed-in");
    fs::remove(folder / export_folder / ".behind");
}

// They were judged under other rules, so they belong to no later ladder.
void keep_first_formats_games(const fs::path& folder, const Database& database) {
    const OldAttempts attempts = old_attempts(database);
    const auto entrant = [&](const std::string& player) {
        return is_digits(player) ? attempts.at(std::stoll(player)).key() : player;
    };
    fs::create_directories(folder / work_folder);
    Database record = open_record_to_write(folder / work_folder);
    record.transaction([&] {
        for (const auto& row :
             database.rows("SELECT (number + 1) / 2, 2 - number % 2, one, another, record FROM games")) {
            const std::int64_t trial = std::stoll(row[0]);
            const std::string sides = ladder_match_key({entrant(row[2]), entrant(row[3])}, trial);
            record.run(
                "INSERT OR IGNORE INTO trials (id, program_key, suite_key) VALUES (?, ?, "
                "'tournament/ladder/earlier')",
                {trial, sides});
            auto game = from_msgpack<GameRecord>(upgraded_game(row[4]));
            game.number = std::stoll(row[1]);
            if (record.number("SELECT count(*) FROM trials WHERE id = ?1 AND program_key = ?2 AND NOT EXISTS "
                              "(SELECT 1 FROM batches WHERE trial = ?1 AND batch = ?3)",
                              {trial, sides, game.number}) > 0) {
                save_batch(record, trial, game.number, {.games = {game}});
            }
        }
    });
}

void upgrade_first_format(const fs::path& folder, Database& database, const char* tables) {
    const OldAttempts attempts = old_attempts(database);
    database.run_script(
        "DROP TABLE attempts; DROP TABLE extensions; DROP TABLE games; DROP TABLE IF EXISTS links;"
        "DROP TABLE IF EXISTS token_hashes; DELETE FROM facts WHERE name = 'secret'");
    database.run_script(tables);
    for (const auto& [number, old] : attempts) {
        const fs::path results = folder / journals_folder / std::to_string(number);
        const std::string page = text_if_there(results / "feedback.html");
        const std::size_t body = page.find("<main");
        if (!old.grade || old.grade->digest.empty() || body == std::string::npos) {
            continue;
        }
        const std::vector<std::string> score = split_words(old.grade->score);
        save_grade(
            database, number,
            {.score = score.empty() ? std::nullopt : parse_number(score.front()),
             .max_score = score.empty() ? 0 : parse_number(score.back()).value_or(0),
             .note = old.grade->note,
             .needs_a_look = old.grade->needs_a_look},
            {text_if_there(results / "result.json"), page.substr(body, page.rfind("<script>") - body)});
        if (old.rating) {
            save_rating(database, number, *old.rating);
        }
    }
}

}  // namespace arbiter
