#pragma once

// Takes attempts through a run's steps, on the visible suites: a clean copy, the builds, the games, a grade.

#include "harness/grading/gradebook.hpp"
#include "harness/host/setting.hpp"
#include "harness/ledger/board.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/run/builds.hpp"
#include "harness/run/suites.hpp"

namespace arbiter {

class Queue {
public:
    // With `retries`, an attempt that counts is graded again after a judge error.
    Queue(Session& session, const Gradebook& gradebook, Ledger& ledger, const Course& course,
          const Setting& setting, bool retries);

    // After new rows: finds which attempts count, for those who have new ones or else for `everyone`.
    void recount(bool everyone);
    std::unique_ptr<Plan> next_plan(Progress& progress);
    // Returns whether any attempt has become ready, or others count, since the last call.
    bool post_grades();
    bool is_idle() const { return running_.empty() && fresh_.empty() && again_.empty(); }
    bool has_news() const { return has_news_; }
    // Now and then drops the programs and games of all attempts but those that count, are running or are
    // `used`.
    void tidy_if_due(const std::function<std::set<std::int64_t>()>& used);

    // By the key of each student who has not left.
    const std::map<std::string, std::int64_t>& counted() const { return counted_; }
    // Its grade is current, and its programs are built.
    bool is_ready(std::int64_t attempt) const { return ready_.contains(attempt); }
    void make_ready(std::int64_t attempt);
    // Of an attempt that is ready. Nothing if it has none that runs.
    std::optional<Program> program_of(std::int64_t attempt, const Task& task) const;

private:
    std::string rules_for(std::int64_t attempt) const;
    bool is_current(std::int64_t attempt) const;
    void count_for(const std::string& key);
    std::optional<std::int64_t> choose_next();
    void begin(std::int64_t attempt);
    void pass_on_built();
    void post_grade(std::int64_t attempt);
    void fail(std::int64_t attempt, const std::string& cause);
    void conclude(std::int64_t attempt);

    Session& session_;
    const Gradebook& gradebook_;
    Ledger& ledger_;
    const Course& course_;
    const Setting& setting_;
    bool retries_;
    Builds builds_{session_};
    Suites suites_{session_};

    std::map<std::string, std::int64_t> counted_;
    std::int64_t last_seen_ = 0;
    std::map<std::string, std::set<std::int64_t>>
        fresh_;                     // those that wait for a first grade, by their first member
    std::set<std::int64_t> again_;  // those that wait for another, or for their programs
    std::set<std::int64_t> building_;
    std::map<std::int64_t, std::string> running_;  // each with the rules that it began under
    std::map<std::int64_t, std::map<std::string, std::string>> work_;  // of those, as in Grade
    std::set<std::int64_t> ready_;
    std::map<std::int64_t, std::int64_t> crashes_;
    bool has_news_ = true;
    int untidied_ = 1;  // changes since the last tidying
    Duration next_tidying_{};
};

}  // namespace arbiter
