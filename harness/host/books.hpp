#pragma once

// A server's folder that is open to write, with its rows in memory. Any thread may use it.

#include <mutex>
#include <shared_mutex>

#include "harness/host/links.hpp"
#include "harness/host/setting.hpp"
#include "harness/ledger/board.hpp"
#include "harness/ledger/ledger.hpp"

namespace arbiter {

// What someone asked for is against the course's rules, or cannot be done now.
struct Refusal {
    enum class Kind { closed, too_often, conflict, invalid, unavailable };
    Kind kind;
    std::string message;
};

// All that a page may show.
struct State {
    Course course;
    Tokens tokens;
    std::map<std::string, std::string> problems;  // for staff, by where each lies

    // These are an assignment's. It has no setting until its config is loaded.
    Setting setting;
    std::string config_stamp;
    Timestamp config_time;  // at which that was taken up
    Finals finals;
};

class Books {
public:
    // The state stays as it is for as long as one is held.
    struct Reader {
        std::shared_lock<std::shared_mutex> lock;
        const State& state;

        const State* operator->() const { return &state; }
    };

    // Locks the folder, and then calls `files`. Throws InputError.
    Books(fs::path folder, const std::function<ClassFiles()>& files);
    virtual ~Books() = default;

    const fs::path& folder() const { return folder_; }
    Reader read() const { return {std::shared_lock(state_mutex_), state_}; }
    // The caller's own connection.
    Database board() const { return Ledger::connect(folder_).database(); }

    // Records what `decide` makes of the state, which nobody else changes meanwhile. Returns whether it made
    // an act, which is then on the disk.
    using Decide = std::function<std::optional<Act>(const State&)>;
    bool act(const std::string& actor, const Decide& decide);

    // Records these people, documents and schedule, where they differ from the course's.
    void record_edit(const Course& edited);

    // Gives a link to each who has none, and writes links.csv.
    void give_links(const std::vector<Member>& staff, const std::string& url);
    // In place of all that the person had, unless `old` is given and is no longer their token's hash.
    void renew_link(const std::string& actor, const std::string& key, const std::string& old);

    void set_problem(const std::string& where, const std::string& problem);

    // Its holder may read the state without a reader.
    std::recursive_mutex& write_mutex() { return write_mutex_; }

protected:
    // These are for one who holds the write mutex.
    State& state() { return state_; }
    Ledger& ledger() { return ledger_; }
    void change(const std::function<void(State&)>& edit);
    void record(std::vector<Posting> postings);
    // Another attempt may count now for these students, or with nothing for any.
    virtual void recounted(const std::optional<std::vector<std::string>>& /*keys*/) {}

private:
    fs::path folder_;
    Descriptor lock_;
    Ledger ledger_;
    std::recursive_mutex write_mutex_;
    mutable std::shared_mutex state_mutex_;
    State state_;
};

// Fires once a change to some files has settled, so that none is read while it is being written.
struct Watch {
    std::string taken;
    std::string seen;

    bool fires(const std::string& stamp) {
        return std::exchange(seen, stamp) == stamp && std::exchange(taken, stamp) != stamp;
    }
};

// Changes when any of these files does, or any below these folders.
std::string stamp_of_files(std::vector<fs::path> paths);

// One whose file has gone serves as it was kept, as on the machine to which a backup is restored.
Document current_document(const Course& course, const std::string& kind, const fs::path& path);

inline const std::string unused_edit = "An edit is not in use, and the files as they were still count: ";

}  // namespace arbiter
