#pragma once

// What several pages show of an assignment.

#include "harness/course/decisions.hpp"
#include "harness/host/actions.hpp"
#include "harness/serve/call.hpp"

namespace arbiter {

// The assignment and its board stand still for as long as one exists.
class Views {
public:
    explicit Views(const Host& host);

    const State& state() const { return state_.state; }
    const Course& course() const { return state_->course; }
    const Database& board() const { return board_; }

    // "queued", "running" or "done"
    std::string_view state_of(const Attempt& attempt, const std::optional<Grade>& grade) const;
    // As one of the attempts of `owner`.
    Json summary(const Attempt& attempt, const std::string& owner) const;
    // Each of the student's, newest first.
    Json attempts(const std::string& key) const;
    // The dates, as they are for these students, and whether they can hand in.
    Json dates(const std::vector<std::string>& members) const;
    // Why an attempt that counts has no program for a task, though an earlier one has; or nothing.
    std::string lost_program(const std::string& key, const Count& count) const;
    // The student's requests, or with no key everyone's. Those that wait come first.
    Json regrades(const std::string& key) const;

    // The hash of an attempt's files for a task. It is empty until the attempt is graded.
    std::string work_of(const Attempt* attempt, const std::string& task) const;
    // The student's mark for a task, if they have one that holds for the attempt that counts.
    const Act* mark_of(const std::string& key, const Attempt* counted, const std::string& task) const;

private:
    Database board_;
    Books::Reader state_;
    std::map<std::int64_t, std::int64_t> running_;
};

// What lateness and extensions come to. Staff's scores wait for the final grade.
std::string cost_of(const CourseStanding& standing);
std::string ids_of(const Course& course, const std::vector<std::string>& keys);
// The latest acts, in words: those about this student, or with no key all.
Json log_of(const Course& course, const std::string& key);
// "7 of 10", or nothing.
std::string score_words(const std::optional<double>& score, double max_score);

}  // namespace arbiter
