#pragma once

// A course that is being served. It alone writes what people do, keeps a worker running, and follows the
// staff's files. `tend` is for the main thread, and the other methods for any.

#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "harness/host/links.hpp"
#include "harness/host/worker.hpp"
#include "harness/ledger/board.hpp"
#include "harness/ledger/ledger.hpp"

namespace arbiter {

struct HostOptions {
    WorkerOptions worker;
    std::map<std::string, fs::path> documents;  // by kind; those of the last start serve where there is none
    std::vector<std::string> forgotten;
    std::string url;  // at which students reach it, with no slash at the end
    int attempts_an_hour = 0;
};

// What someone asked for is against the course's rules.
struct Refusal {
    enum class Kind { closed, too_often };
    Kind kind;
    std::string message;
};

class Host {
public:
    // All that a page may show. It stays as it is for as long as the reader is held.
    struct State {
        Course course;
        Setting setting;
        Tokens tokens;
        std::map<std::string, std::string> problems;  // for staff, by where each lies
    };

    struct Reader {
        std::shared_lock<std::shared_mutex> lock;
        const State& state;

        const State* operator->() const { return &state; }
    };

    // Locks the folder. Throws InputError.
    explicit Host(HostOptions options);

    // Waits for the first config, and takes up the class. Until then only attempts are taken in. Throws
    // InputError.
    void open(const std::string& address);
    // Takes up edits, and replaces a worker that has ended. It takes a moment, so that a loop can call it.
    void tend();

    const HostOptions& options() const { return options_; }
    fs::path folder() const { return options_.worker.out; }
    Reader read() const { return {std::shared_lock(state_mutex_), state_}; }
    void wait_until_open() const;
    // The caller's own connection.
    Database board() const { return Ledger::connect(folder()).database(); }

    // Each is on the disk when it returns. `key` is a person's. They throw Refusal.
    void check_rate(const Course& course, const std::string& key) const;
    std::int64_t hand_in(const std::string& key, const std::function<Files()>& files);
    // With 0, the choice is left to the rule again.
    void choose(const std::string& key, std::int64_t attempt);
    void extend(const std::string& key, const std::string& until);
    // Returns the new link.
    std::string renew_link(const std::string& key);
    // Waits for the worker. Nothing if it gives no answer in time.
    std::optional<PageAnswer> ask_worker(const PageRequest& request) const;

private:
    // Fires once a change has settled, so that a file is not read while it is being written.
    struct Watch {
        std::string taken;
        std::string seen;

        bool fires(const std::string& stamp) {
            return std::exchange(seen, stamp) == stamp && std::exchange(taken, stamp) != stamp;
        }
    };

    Documents current_documents() const;
    std::string stamp_of_config(const Setting& setting) const;
    void take_up(const Setting& setting, const std::function<void()>& before_change = [] {});
    void start_candidate(bool follows_crash);
    void promote(const Setting& setting);
    void tend_candidate();
    void record(std::vector<Posting> postings, const std::optional<std::vector<std::string>>& concerned);
    void give_links();
    void update_export(const std::optional<std::vector<std::string>>& keys);
    void set_problem(const std::string& where, const std::string& problem);

    HostOptions options_;
    Descriptor lock_;
    Ledger ledger_;
    std::mutex write_mutex_;  // its holder may read the state without the other
    mutable std::shared_mutex state_mutex_;
    State state_;
    std::atomic<bool> is_open_ = false;

    std::unique_ptr<WorkerProcess> worker_;
    std::unique_ptr<WorkerProcess> candidate_;  // which is loading the config
    Duration candidate_began_{};
    std::optional<Duration> next_try_;  // of a config that is not in use
    Duration next_export_{};
    Watch config_watch_;
    Watch documents_watch_;
};

}  // namespace arbiter
