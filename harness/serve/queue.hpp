#pragma once

// Grades attempts on the visible suites, as `arbiter check` does.

#include "harness/serve/forks.hpp"
#include "harness/serve/ledger.hpp"

namespace arbiter {

class Queue {
public:
    Queue(const ServeOptions& options, Ledger& ledger, Forks& forks)
        : options_(options), ledger_(ledger), forks_(forks) {}

    // Finds all that waits: attempts with no grade, and counted ones whose grade is from another setting.
    void refill();
    // Adds the attempt, unless its grade is current.
    void add(const Upload& attempt);
    // Starts what it can. `graded` is called with each attempt that gets its grade.
    void advance(const std::function<void(const Upload&)>& graded);

    // "queued", "running" or "done"
    std::string_view state_of(const Upload& attempt) const;
    const std::set<std::int64_t>& waiting() const { return waiting_; }
    const std::set<std::int64_t>& running() const { return running_; }

private:
    void start(const Upload& attempt, int urgency, const std::function<void(const Upload&)>& graded);

    const ServeOptions& options_;
    Ledger& ledger_;
    Forks& forks_;
    std::set<std::int64_t> waiting_;
    std::set<std::int64_t> running_;
    std::map<std::int64_t, int> failures_;
    bool has_changed_ = false;
};

}  // namespace arbiter
