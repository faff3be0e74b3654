#pragma once

// The files in a server's attempts/ folder. They hold each attempt, with its bytes as they were sent, and
// each act. A file only ever grows, and each start of the server begins a new one, so whatever becomes of
// serve.db, its rows can be made again from here.

#include <functional>

#include "harness/assignment/glue.hpp"
#include "harness/course/course.hpp"

namespace arbiter {

// Where a posting's bytes lie.
struct Extent {
    std::string journal;
    std::int64_t offset = 0;
    std::int64_t size = 0;
};

// An attempt or an act.
struct Posting {
    std::optional<Attempt> attempt;
    std::optional<Act> act;
    Files files;
    Extent extent;  // once it is in a journal

    const std::string& key() const { return attempt ? attempt->key : act.value().key; }
    std::int64_t number() const { return attempt ? attempt->number : act.value().number; }

    FIELDS(attempt, act, files)
};

// A backup names its copy of a journal after its size too, so that copying it back replaces nothing. This
// has the longest file of each name.
std::map<std::string, fs::path> journals_in(const fs::path& folder);

// Where each posting is, by its key.
std::map<std::string, Extent> index_journals(const fs::path& folder);

// Nothing where its bytes are gone or damaged.
std::optional<Posting> read_posting(const fs::path& folder, const Extent& extent);

void sync_to_disk(const fs::path& path);

class JournalWriter {
public:
    explicit JournalWriter(fs::path folder) : folder_(std::move(folder)) {}

    // Fills in their extents. `commit` is called once they are on the disk. If anything throws, they are
    // taken out again.
    void append(std::vector<Posting>& postings, const std::function<void()>& commit);

private:
    fs::path folder_;
    std::string name_;
    Descriptor file_;
    std::int64_t size_ = 0;
};

}  // namespace arbiter
