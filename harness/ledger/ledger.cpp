#include "harness/ledger/ledger.hpp"

#include <fcntl.h>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/serialize.hpp"
#include "harness/ledger/board.hpp"
#include "harness/ledger/first_format.hpp"
#include "harness/store/out_folder.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

constexpr int ledger_format = 4;

// The first two tables are what people did. The others are the worker's, and can be made again.
constexpr const char* ledger_tables = R"(
CREATE TABLE IF NOT EXISTS attempts (
    number INTEGER PRIMARY KEY, key TEXT NOT NULL, details TEXT NOT NULL,
    journal TEXT NOT NULL, start INTEGER NOT NULL, size INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS log (number INTEGER PRIMARY KEY, key TEXT NOT NULL, kind TEXT NOT NULL, details BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS running (attempt INTEGER PRIMARY KEY, crashes INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS grades (attempt INTEGER PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS feedback (attempt INTEGER PRIMARY KEY, result BLOB NOT NULL, page BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS ladder (attempt INTEGER PRIMARY KEY, rating REAL, details TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS finals (
    person TEXT PRIMARY KEY, details TEXT NOT NULL, result BLOB NOT NULL, page BLOB NOT NULL, staffs_page BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS requests (number INTEGER PRIMARY KEY AUTOINCREMENT, details BLOB NOT NULL, answer BLOB);
)";

void refuse_newer(const Database& database) {
    if (database.number("SELECT count(*) FROM sqlite_master WHERE name = 'facts'") > 0 &&
        database.number("SELECT value FROM facts WHERE name = 'format'") > ledger_format) {
        throw InputError("{} is from a newer Arbiter; use that one", database.path().string());
    }
}

}  // namespace

Ledger::Ledger(const fs::path& folder, Database database)
    : journals_(folder / journals_folder), database_(std::move(database)), writer_(journals_) {}

// A commit need not reach the disk, since its journal has.
Ledger Ledger::connect(const fs::path& folder) {
    Ledger ledger(folder, Database(folder / ledger_name));
    ledger.database_.run_script("PRAGMA synchronous = NORMAL");
    return ledger;
}

Ledger Ledger::open_to_write(const fs::path& folder, const ClassFiles& files) {
    open_file(folder / ledger_name, O_WRONLY | O_CREAT, 0600);
    Ledger ledger = connect(folder);
    Database& database = ledger.database_;
    refuse_newer(database);
    database.run_script("PRAGMA journal_mode = WAL");
    fs::create_directories(ledger.journals_);
    fs::permissions(ledger.journals_, fs::perms::owner_all);  // a copy of it keeps its mode
    journal_first_format(folder, database, files, ledger.journals_);
    const bool is_old = has_first_format(database);
    if (is_old) {
        keep_first_formats_games(folder, database);
        remove_first_formats_export(folder, database);
        database.run_script("PRAGMA secure_delete = ON");  // it held the tokens themselves
    }
    database.transaction([&] {
        is_old ? upgrade_first_format(folder, database, ledger_tables) : database.run_script(ledger_tables);
        ledger.add_rows(ledger.lacking());
        database.run("REPLACE INTO facts VALUES ('format', ?)", {ledger_format});
        database.run_script("DELETE FROM requests; DELETE FROM running");
    });
    if (is_old) {
        database.run_script("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    }
    for (const fs::path& attempt : first_formats_attempts(folder)) {
        fs::remove_all(attempt);
    }
    return ledger;
}

Ledger Ledger::open_to_read(const fs::path& folder, const ClassFiles& files) {
    Ledger ledger(folder, open_snapshot(folder / ledger_name));
    Database& database = ledger.database_;
    refuse_newer(database);
    if (has_first_format(database) || !first_formats_attempts(folder).empty()) {
        ledger.temporary_ = std::make_shared<TemporaryFolder>();
        for (const auto& [name, path] : journals_in(ledger.journals_)) {
            fs::create_symlink(fs::absolute(path), ledger.temporary_->path() / path.filename());
        }
        ledger.journals_ = ledger.temporary_->path();
        journal_first_format(folder, database, files, ledger.journals_);
    }
    if (has_first_format(database) || database.number("SELECT count(*) FROM sqlite_master") == 0 ||
        !ledger.lacking().empty()) {
        database.switch_to_copy();
        database.transaction([&] {
            has_first_format(database) ? upgrade_first_format(folder, database, ledger_tables)
                                       : database.run_script(ledger_tables);
            ledger.add_rows(ledger.lacking());
        });
    }
    return ledger;
}

// Without their files, and in order.
std::vector<Posting> Ledger::lacking() const {
    std::map<std::string, Extent> index = index_journals(journals_);
    for (const std::string& key :
         database_.column("SELECT key FROM attempts UNION ALL SELECT key FROM log")) {
        index.erase(key);
    }
    std::vector<Posting> postings;
    for (const auto& [key, extent] : index) {
        if (std::optional<Posting> posting = read_posting(journals_, extent)) {
            posting->files.clear();
            postings.push_back(std::move(*posting));
        }
    }
    std::ranges::stable_sort(postings, {}, &Posting::number);
    return postings;
}

// A number is taken only if two copies of the course have gone their own ways. Those come last.
void Ledger::add_rows(const std::vector<Posting>& postings) {
    std::vector<const Posting*> displaced;
    const auto add = [this](const Posting& posting, const SqlValues::value_type& number) {
        const Extent& extent = posting.extent;
        return posting.attempt
                   ? database_.number(
                         "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?, ?) RETURNING number",
                         {number, posting.key(), to_json_text(*posting.attempt), extent.journal,
                          extent.offset, extent.size})
                   : database_.number("INSERT OR IGNORE INTO log VALUES (?, ?, ?, ?) RETURNING number",
                                      {number, posting.key(), pack(posting.act->kind).get<std::string>(),
                                       Blob{to_msgpack(*posting.act)}});
    };
    for (const Posting& posting : postings) {
        if (add(posting, posting.number()) == 0) {
            displaced.push_back(&posting);
        }
    }
    for (const Posting* posting : displaced) {
        add(*posting, std::monostate());
    }
}

void Ledger::record(std::vector<Posting> postings) {
    std::int64_t attempts = database_.number("SELECT max(number) FROM attempts");
    std::int64_t acts = database_.number("SELECT max(number) FROM log");
    for (Posting& posting : postings) {
        if (posting.attempt) {
            posting.attempt->number = attempts = std::max(attempts + 1, posting.attempt->number);
        } else {
            posting.act.value().number = ++acts;
        }
        (posting.attempt ? posting.attempt->key : posting.act->key) = new_key();
    }
    writer_.append(postings, [&] { database_.transaction([&] { add_rows(postings); }); });
}

// Attempts are read first, so that the log has all their members.
void Ledger::read_into(Course& course) const {
    for (const auto& row :
         database_.rows("SELECT number, details FROM attempts WHERE number > ? ORDER BY number",
                        {course.attempts.empty() ? 0 : course.attempts.rbegin()->first})) {
        auto attempt = from_json_text<Attempt>(row[1]);
        attempt.number = std::stoll(row[0]);
        course.add(attempt);
    }
    for (const auto& row : database_.rows("SELECT number, details FROM log WHERE number > ? ORDER BY number",
                                          {course.log.empty() ? 0 : course.log.back().number})) {
        auto act = from_msgpack<Act>(row[1]);
        act.number = std::stoll(row[0]);
        course.add(std::move(act));
    }
}

Files Ledger::files_of(std::int64_t attempt) const {
    const auto row =
        database_.rows("SELECT journal, start, size FROM attempts WHERE number = ?", {attempt}).at(0);
    std::optional<Posting> posting =
        read_posting(journals_, {row[0], std::stoll(row[1]), std::stoll(row[2])});
    if (!posting || posting->files.empty()) {
        throw Unreadable(
            fmt::format("its files are missing from the server's {}/{}.journal; restore that from a backup",
                        journals_folder, row[0]));
    }
    return std::move(posting->files);
}

Descriptor claim_servers_folder(const fs::path& folder) {
    if (std::error_code absent; fs::exists(folder / record_name, absent)) {
        throw InputError("{} holds the results of a run; give another folder", folder.string());
    }
    return claim_folder(
        folder, {export_folder, journals_folder, drafts_folder, work_folder, assignments_folder, links_name});
}

std::optional<fs::path> servers_folder(const fs::path& path) {
    std::error_code absent;
    const fs::path real = fs::canonical(path, absent);
    for (const fs::path& folder : {real, real.filename() == export_folder ? real.parent_path() : real}) {
        if (!real.empty() && fs::is_regular_file(folder / ledger_name, absent)) {
            return folder;
        }
    }
    return std::nullopt;
}

std::map<std::string, fs::path> assignments_in(const fs::path& folder) {
    std::map<std::string, fs::path> found;
    std::error_code absent;
    for (const fs::path& own : fs::directory_iterator(folder / assignments_folder, absent)) {
        if (fs::is_regular_file(own / ledger_name, absent)) {
            found[own.filename()] = own;
        }
    }
    return found;
}

fs::path folder_to_grade(const fs::path& path, const fs::path& config) {
    const std::map<std::string, fs::path> all = servers_folder(path) ? assignments_in(path) : decltype(all)();
    std::vector<fs::path> fitting;
    for (const auto& [name, folder] : all) {
        const std::string identity = load_fact(open_snapshot(folder / ledger_name), "assignment");
        if (std::error_code absent;
            !identity.empty() &&
            fs::equivalent(from_json_text<Identity>(identity).config_path, config, absent)) {
            fitting.push_back(folder);
        }
    }
    if (!all.empty() && fitting.size() != 1) {
        throw InputError("{} holds a course; give the folder of one of its assignments, such as {}",
                         path.string(), (fitting.empty() ? all.begin()->second : fitting.front()).string());
    }
    return all.empty() ? path : fitting.front();
}

std::string secret_of_draws(const fs::path& folder) {
    const Database rows = open_snapshot(folder / ledger_name);
    const std::string opening =
        has_first_format(rows) || rows.number("SELECT count(*) FROM sqlite_master") == 0
            ? ""
            : rows.text("SELECT details FROM log WHERE kind = 'opening' ORDER BY number");
    return opening.empty() ? "" : sha256("draws " + from_msgpack<Act>(opening).value);
}

}  // namespace arbiter
