// The record is copied first, then the rows, then the journals, so each has all that the one before refers
// to.

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/ledger/first_format.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

std::string key_of_course(const fs::path& folder) {
    return open_snapshot(folder / ledger_name)
        .text("SELECT key FROM log WHERE kind = 'opening' ORDER BY number");
}

void refuse_target(const fs::path& folder, const fs::path& to) {
    std::error_code absent;
    const std::string name = printable(to.string());
    if (is_within(to, folder) || is_within(folder, to)) {
        throw InputError("{} and the server's folder lie one within the other; give another", name);
    }
    if (fs::exists(to / links_name, absent)) {
        throw InputError("{} has been served, and may hold work of its own; give another folder", name);
    }
    if (fs::exists(to / ledger_name, absent) &&
        (has_first_format(open_snapshot(to / ledger_name)) || key_of_course(to) != key_of_course(folder))) {
        throw InputError("{} holds something other than a backup of this course; give another folder", name);
    }
}

void put_in_place(const fs::path& draft, const fs::path& target) {
    sync_to_disk(draft);
    fs::remove(target.string() + "-wal");
    fs::rename(draft, target);
    sync_to_disk(target.parent_path());
}

void copy_journal(const std::string& name, const fs::path& from, const fs::path& folder,
                  const fs::path& earlier) {
    const std::uintmax_t size = fs::file_size(from);
    if (!earlier.empty() && fs::file_size(earlier) >= size) {
        return;
    }
    const fs::path draft = folder / ".draft";
    fs::copy_file(from, draft, fs::copy_options::overwrite_existing);
    put_in_place(draft, folder / fmt::format("{}.{}.journal", name, fs::file_size(draft)));
    if (!earlier.empty()) {
        fs::remove(earlier);
    }
}

void copy_record(const fs::path& folder, const fs::path& to, const fs::path& draft) {
    if (const fs::path record = folder / record_name;
        fs::exists(record) && open_snapshot(record).number("SELECT count(*) FROM sqlite_master") > 0) {
        Database(record).copy_to(draft);
        // These hold the staff's programs, and a server writes them anew as it starts.
        Database(draft).run_script(
            "PRAGMA secure_delete = ON; DELETE FROM run; DELETE FROM tasks; DELETE FROM suites;"
            "DELETE FROM programs; DELETE FROM submissions");
        fs::create_directories(to);
        put_in_place(draft, to / record_name);
    }
}

}  // namespace

std::int64_t back_up(const fs::path& folder, const fs::path& to) {
    if (std::error_code absent; !fs::is_regular_file(folder / ledger_name, absent)) {
        throw InputError("{} has no {}; give the folder that is a server's --out", printable(folder.string()),
                         ledger_name);
    }
    if (has_first_format(open_snapshot(folder / ledger_name))) {
        throw InputError("{} is from an earlier Arbiter; serve it once with this one first",
                         printable(folder.string()));
    }
    refuse_target(folder, to);
    const Descriptor lock = claim_servers_folder(to);
    for (const std::string_view name : {journals_folder, work_folder}) {
        fs::create_directories(to / name);
        fs::permissions(to / name, fs::perms::owner_all);
    }
    const fs::path draft = to / ".draft";
    // The course's own rows come last, so that they have all the people of its assignments.
    std::int64_t attempts = 0;
    for (const auto& [name, own] : assignments_in(folder)) {
        attempts += back_up(own, to / assignments_folder / name);
    }
    for (const std::string_view work : {work_folder, finals_folder}) {
        copy_record(folder / work, to / work, draft);
    }
    Database(folder / ledger_name).copy_to(draft);
    std::map<std::string, fs::path> earlier = journals_in(to / journals_folder);
    for (const auto& [name, path] : journals_in(folder / journals_folder)) {
        copy_journal(name, path, to / journals_folder, earlier[name]);
    }
    put_in_place(draft, to / ledger_name);
    return attempts + Ledger::open_to_read(to, {}).database().number("SELECT count(*) FROM attempts");
}

}  // namespace arbiter
