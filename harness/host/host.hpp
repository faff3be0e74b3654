#pragma once

// One assignment that is being served. It takes in attempts, keeps a worker and the final grading going, and
// follows the staff's files.

#include <atomic>

#include "harness/host/books.hpp"
#include "harness/host/worker.hpp"

namespace arbiter {

struct HostOptions {
    WorkerOptions worker;
    std::map<std::string, fs::path>
        documents;  // by kind; a course of one has the last start's where there is none
    std::vector<std::string> forgotten;
    std::string url;  // at which students reach it, with no slash at the end
    int attempts_an_hour = 0;
};

// What an assignment has from its course.
struct Ties {
    const Books* people = nullptr;  // null in a course of one, where it has its own
    std::atomic<std::int64_t>* last_attempt = nullptr;
    std::function<void()> on_edit = [] {};
};

class Host final : public Books {
public:
    // Throws InputError.
    Host(HostOptions options, Ties ties);

    // These four are for the main thread, and the others for any.
    // Has the next `tend` take up the class with these files and dates.
    void follow(const Assignment& assignment);
    // Takes up edits, and starts or replaces processes. It does not wait.
    void tend();
    // Ends the worker if it has nothing to do. The next `tend` that has work for one starts another.
    void rest();
    // Until there is a setting: why the config cannot be used, or nothing while it loads.
    const std::string& failure() const { return failure_; }

    bool is_open() const { return is_open_; }
    Duration last_used() const { return last_used_; }
    // Throws Refusal if the config has failed to load.
    void wait_until_open() const;
    // Waits that long at most for the final grades to take in all that has happened. Returns whether they
    // have.
    bool wait_for_finals(Duration patience) const;

    // These throw Refusal. `key` is a person's.
    void check_may_hand_in(const Course& course, const std::string& key, Timestamp time) const;
    // It is on the disk when this returns its number. With `unless_repeated`, files that are those of the
    // last attempt make no other, and the second value is false.
    std::pair<std::int64_t, bool> hand_in(const std::string& key, const std::function<Files()>& files,
                                          bool unless_repeated);
    // Waits for the worker. Nothing if it gives no answer in time.
    std::optional<PageAnswer> ask_worker(const PageRequest& request);

private:
    void recounted(const std::optional<std::vector<std::string>>& keys) override;
    std::string stamp_of_config(const Setting& setting) const;
    void take_up(const Setting& setting, const std::function<void()>& before_change = [] {});
    void start_candidate(bool follows_crash);
    void promote(const Setting& setting);
    void tend_candidate();
    void tend_worker();
    void tend_documents();
    void tend_finals();

    HostOptions options_;
    Ties ties_;
    Dates schedule_;
    std::atomic<bool> is_open_ = false;
    std::atomic<bool> has_failed_ = false;
    std::string failure_;
    std::atomic<int> asking_ = 0;
    std::atomic<Duration> last_used_{};

    std::unique_ptr<WorkerProcess> worker_;
    std::unique_ptr<WorkerProcess> candidate_;  // which is loading the config
    std::unique_ptr<WorkerProcess> grader_;     // of the final grades
    std::optional<std::string> rests_at_;       // the progress_of the course, while there is no worker
    std::string graded_stamp_;                  // that the last grader was started for
    Duration candidate_began_{};
    std::optional<Duration> next_try_{Duration()};  // of a config that is not in use
    Duration next_grading_{};
    Duration next_export_{};
    Watch config_watch_;
    Watch documents_watch_;
};

// Of all that the final grades depend on, as it is now.
std::string finals_stamp(const State& state);

// Says why a student cannot hand in, if they cannot.
std::string why_closed(const Course& course, const std::vector<std::string>& members, Timestamp time);

// The student's, if it may be shown to them now.
const Final* shown_final(const State& state, const std::string& key);

}  // namespace arbiter
