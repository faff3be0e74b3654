#include "harness/serve/ledger.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/console/progress.hpp"
#include "harness/intake/submission.hpp"
#include "harness/report/csv_writer.hpp"
#include "harness/store/out_folder.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

constexpr const char* ledger_tables = R"(
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS token_hashes (hash TEXT PRIMARY KEY, id TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS extensions (id TEXT PRIMARY KEY, until TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS attempts (number INTEGER PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, ladder TEXT NOT NULL, one TEXT NOT NULL, another TEXT NOT NULL, result INTEGER NOT NULL,
    faults INTEGER NOT NULL, record BLOB NOT NULL);
)";

Database open_ledger(const fs::path& out) {
    const fs::path path = out / "serve.db";
    open_file(path, O_WRONLY | O_CREAT, 0600);
    Database database(path);
    database.run_script(ledger_tables);
    return database;
}

Descriptor claim(const fs::path& out) {
    if (std::error_code absent; fs::exists(out / record_name, absent)) {
        throw InputError("--out {} holds the results of a run; give the server another", out.string());
    }
    return claim_folder(out, {"submissions", "attempts", "uploads", "links.csv"});
}

void sync_to_disk(const fs::path& path) {
    if (::fsync(open_file(path, O_RDONLY).get()) != 0) {
        throw_errno("cannot write " + path.string());
    }
}

}  // namespace

Ledger::Ledger(const ServeOptions& options, const Config& config)
    : out_(fs::absolute(options.out)), lock_(claim(out_)), database_(open_ledger(out_)) {
    database_.run("INSERT OR IGNORE INTO facts VALUES ('secret', ?), ('format', '2')", {new_secret()});
    if (database_.text("SELECT value FROM facts WHERE name = 'format'") > "2") {
        throw InputError("{} is from a newer Arbiter; use that one", database_.path().string());
    }
    secret_ = database_.text("SELECT value FROM facts WHERE name = 'secret'");
    if (const std::string earlier = database_.text("SELECT value FROM facts WHERE name = 'assignment'");
        !earlier.empty()) {
        check_same_assignment(from_json_text<Identity>(earlier), config, out_);
    }
    read_links();
    for (const auto& row : database_.rows("SELECT id, until FROM extensions")) {
        extensions_[row[0]] = row[1];
    }
    for (const std::string& details : database_.column("SELECT details FROM attempts ORDER BY number")) {
        const auto attempt = from_json_text<Upload>(details);
        numbers_[attempt.student].push_back(attempt.number);
        attempts_[attempt.number] = attempt;
    }
    fs::remove_all(out_ / "uploads");
    for (const fs::path& folder :
         {out_ / "uploads", out_ / "attempts", out_ / "submissions" / times_folder}) {
        fs::create_directories(folder);
    }
    fs::permissions(out_ / "attempts", fs::perms::owner_all);  // a copy of it keeps its mode
}

void Ledger::read_links() {
    // Format 1 held the tokens themselves.
    if (database_.number("SELECT count(*) FROM sqlite_master WHERE name = 'links'") > 0) {
        database_.run_script("PRAGMA secure_delete = ON");
        database_.transaction([&] {
            for (const auto& row : database_.rows("SELECT id, token FROM links")) {
                add_link(row[0], row[1]);
            }
            database_.run_script("DROP TABLE links; UPDATE facts SET value = '2' WHERE name = 'format'");
        });
        database_.run_script("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    }
    for (const auto& row : database_.rows("SELECT hash, id FROM token_hashes")) {
        owners_[row[0]] = row[1];
    }
    // A token is known by its hash, so it is found however the file has been saved.
    std::string text = fs::exists(out_ / "links.csv") ? read_file(out_ / "links.csv") : "";
    std::ranges::replace_if(text, [](unsigned char letter) { return std::isxdigit(letter) == 0; }, ' ');
    for (const std::string& word : split_words(text)) {
        if (const auto owner = owners_.find(sha256(word)); owner != owners_.end()) {
            tokens_[owner->second] = word;
        }
    }
}

void Ledger::add_link(const std::string& id, const std::string& token) {
    database_.run("INSERT INTO token_hashes VALUES (?, ?)", {sha256(token), id});
    tokens_[id] = token;
    owners_[sha256(token)] = id;
}

void Ledger::enrol(const Setting& setting, const std::string& url) {
    setting_ = &setting;
    url_ = url;
    // Whoever is no longer in links.csv gets a further link, and the earlier ones go on working.
    database_.transaction([&] {
        database_.run(
            "REPLACE INTO facts VALUES ('assignment', ?)",
            {to_json_text(identity_of(setting.config.path, setting.config.title, setting.config.tasks))});
        std::vector<std::string> ids =
            mapped(setting.people, [](const auto& person) { return person.first; });
        ids.push_back(staff_id);
        for (const std::string& id : ids) {
            if (!tokens_.contains(id)) {
                add_link(id, new_secret());
            }
        }
    });
    write_links();
    for (const auto& [id, person] : setting.people) {
        publish(id);
    }
}

void Ledger::write_links() const {
    std::ostringstream text;
    CsvWriter csv(text);
    text << "id,name,token,link\n";
    csv.text(staff_id).text("").text(token_of(staff_id)).text(link_of(staff_id)).end_row();
    for (const auto& [id, person] : setting_->people) {
        csv.text(id).text(person.name).text(token_of(id)).text(link_of(id)).end_row();
    }
    const fs::path draft = upload_folder();
    write_all(open_file(draft, O_WRONLY | O_CREAT, 0600).get(), text.str(), draft);
    fs::rename(draft, out_ / "links.csv");
}

std::string Ledger::owner_of(const std::string& token) const {
    const auto owner = owners_.find(sha256(token));
    return owner != owners_.end() && (owner->second == staff_id || setting_->people.contains(owner->second))
               ? owner->second
               : "";
}

void Ledger::renew_link(const std::string& id) {
    database_.transaction([&] {
        database_.run("DELETE FROM token_hashes WHERE id = ?", {id});
        add_link(id, new_secret());
    });
    std::erase_if(owners_, [&](const auto& owner) {
        return owner.second == id && owner.first != sha256(token_of(id));
    });
    write_links();
}

fs::path Ledger::upload_folder() const {
    return out_ / "uploads" / new_secret();
}

// The row comes last, so a folder without one was never acknowledged.
const Upload& Ledger::add(const std::string& student, const fs::path& files) {
    const Upload attempt{.number = attempts_.empty() ? 1 : attempts_.rbegin()->first + 1,
                         .student = student,
                         .time = std::time(nullptr)};
    const fs::path folder = folder_of(attempt.number);
    fs::remove_all(folder);
    fs::create_directories(folder / "class");
    fs::rename(files, folder / "class" / student);
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        sync_to_disk(path);
    }
    sync_to_disk(folder);
    sync_to_disk(folder.parent_path());
    save(attempt);
    numbers_[student].push_back(attempt.number);
    publish(student);
    return attempts_[attempt.number];
}

void Ledger::save(const Upload& attempt) {
    database_.run("REPLACE INTO attempts VALUES (?, ?)", {attempt.number, to_json_text(attempt)});
    attempts_[attempt.number] = attempt;
}

const Upload* Ledger::find(std::int64_t number) const {
    return attempts_.contains(number) ? &attempts_.at(number) : nullptr;
}

std::vector<const Upload*> Ledger::attempts_of(const std::string& id) const {
    std::vector<const Upload*> own;
    for (const std::string& member :
         setting_->people.contains(id) ? setting_->people.at(id).team : std::vector{id}) {
        for (const std::int64_t number :
             numbers_.contains(member) ? numbers_.at(member) : std::vector<std::int64_t>()) {
            own.push_back(find(number));
        }
    }
    std::ranges::sort(own, {}, &Upload::number);
    return own;
}

const Upload* Ledger::counted(const std::string& id) const {
    std::vector<const Upload*> own = attempts_of(id);
    std::ranges::reverse(own);
    auto best = std::ranges::find(own, true, &Upload::is_chosen);
    best = best != own.end()
               ? best
               : std::ranges::find_if(own, [this](const Upload* attempt) { return !is_late(*attempt); });
    return own.empty() ? nullptr : best != own.end() ? *best : own.front();
}

bool Ledger::is_late(const Upload& attempt) const {
    return setting_->deadlines && setting_->deadlines->is_late(attempt.student, time_text(attempt.time),
                                                               extension_of(attempt.student));
}

void Ledger::choose(const std::string& id, std::int64_t number) {
    for (const Upload* own : attempts_of(id)) {
        if (Upload attempt = *own;
            std::exchange(attempt.is_chosen, own->number == number) != (own->number == number)) {
            save(attempt);
        }
    }
    publish(id);
}

std::string Ledger::extension_of(const std::string& id) const {
    std::string latest;
    for (const std::string& member :
         setting_->people.contains(id) ? setting_->people.at(id).team : std::vector{id}) {
        latest = std::max(latest, extensions_.contains(member) ? extensions_.at(member) : "");
    }
    return latest;
}

void Ledger::extend(const std::string& id, const std::string& until) {
    database_.run("REPLACE INTO extensions VALUES (?, ?)", {id, until});
    extensions_[id] = until;
    publish(id);
}

// A team's attempt lies under the id of whoever sent it, as in a download.
void Ledger::publish(const std::string& id) try {
    const Upload* attempt = counted(id);
    for (const std::string& member : setting_->people.at(id).team) {
        const fs::path folder = out_ / "submissions" / member;
        const fs::path times = out_ / "submissions" / times_folder / member;
        if (attempt == nullptr || member != attempt->student) {
            fs::remove_all(folder);
            fs::remove(times);
            continue;
        }
        const std::string lines =
            fmt::format("{}\n{}\nattempt {}\n", time_text(attempt->time), extension_of(id), attempt->number);
        if (!fs::exists(times) || !fs::exists(folder) || read_file(times) != lines) {
            const fs::path draft = upload_folder();
            fs::copy(folder_of(attempt->number) / "class" / member, draft, fs::copy_options::recursive);
            fs::remove(times);
            if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) != 0) {
                fs::remove_all(folder);
                fs::rename(draft, folder);
            }
            fs::remove_all(draft);
            replace_file(times, lines);
        }
    }
} catch (const std::system_error& error) {
    unpublished_.insert(id);
    const std::ofstream sign(out_ / "submissions" / behind_file);
    say(fmt::format("warning: submissions/ is behind: {}", error.what()));
}

void Ledger::catch_up() {
    for (const std::string& id : std::exchange(unpublished_, {})) {
        if (setting_->people.contains(id)) {
            publish(id);
        }
    }
    if (unpublished_.empty()) {
        fs::remove(out_ / "submissions" / behind_file);
    }
}

}  // namespace arbiter
