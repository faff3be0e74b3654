#pragma once

// A server's folder: the rows of serve.db, and the journals behind them. docs/internals/record.md describes
// both.

#include "harness/intake/class_list.hpp"
#include "harness/ledger/journal.hpp"
#include "harness/store/database.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {

inline constexpr std::string_view ledger_name = "serve.db";
inline constexpr std::string_view journals_folder = "attempts";
inline constexpr std::string_view export_folder = "submissions";
inline constexpr std::string_view marks_of_export =
    ".exported";                                              // in that: a link for each folder that is ours
inline constexpr std::string_view work_folder = "work";       // the record and the build cache
inline constexpr std::string_view drafts_folder = "uploads";  // what is still arriving, or being written
inline constexpr std::string_view finals_folder = "work/final";  // the same for the final grading
inline constexpr std::string_view assignments_folder =
    "assignments";  // a course's: a server's folder for each
inline constexpr std::string_view links_name = "links.csv";

// A backup has the same list of names, so that it can be copied back. Throws InputError as claim_folder does.
Descriptor claim_servers_folder(const fs::path& folder);

// What the first format left to the command line.
struct ClassFiles {
    Documents documents;
    std::string teams;
};

class Ledger {
public:
    // For the one who holds the folder's lock. It upgrades an earlier format, and gives rows to whatever the
    // journals have and serve.db lacks. Throws InputError.
    static Ledger open_to_write(const fs::path& folder, const ClassFiles& files);
    // The same as it is at this moment, in a temporary copy if need be.
    static Ledger open_to_read(const fs::path& folder, const ClassFiles& files);
    // A further connection to one that is open to write.
    static Ledger connect(const fs::path& folder);

    Database& database() { return database_; }

    // Adds the rows that the course does not have yet.
    void read_into(Course& course) const;
    // Gives each its key, and its number if it has no higher one. They are on the disk when this returns.
    void record(std::vector<Posting> postings);

    // Throws Unreadable if they are gone or damaged.
    Files files_of(std::int64_t attempt) const;
    // Has a folder for each attempt, named by its number. This ledger must outlive it.
    std::unique_ptr<EntryTree> tree() const;

private:
    Ledger(const fs::path& folder, Database database);

    std::vector<Posting> lacking() const;
    void add_rows(const std::vector<Posting>& postings);

    std::shared_ptr<TemporaryFolder> temporary_;
    fs::path journals_;
    Database database_;
    JournalWriter writer_;
};

// In a ledger's tree.
DownloadEntry folder_of(const Attempt& attempt);

// The folder that `path` is, or is the export of.
std::optional<fs::path> servers_folder(const fs::path& path);

// Each assignment's in a course's folder, by name.
std::map<std::string, fs::path> assignments_in(const fs::path& folder);

// For a course's folder, that of the assignment with this config, and otherwise `path`. Throws InputError.
fs::path folder_to_grade(const fs::path& path, const fs::path& config);

// It stands in for a config's `secret`.
std::string secret_of_draws(const fs::path& folder);

// Makes `to` a copy that can be served or graded. It may be an earlier backup of the same course. Returns how
// many attempts it has. Throws InputError.
std::int64_t back_up(const fs::path& folder, const fs::path& to);

}  // namespace arbiter
