#pragma once

#include <deque>

#include "harness/plans/plan.hpp"
#include "harness/run/session.hpp"

namespace arbiter {

// Plays the suites that the record does not have yet. Identical programs share a trial, and so do suites that
// differ only in name or points. Whoever first needs a trial plays it.
class Suites {
public:
    struct OpenTrial {
        const Task* task;
        const Suite* suite;
        std::int64_t id;
        std::string reference;  // the player, if it is no student's
    };

    struct Student {
        std::string id;
        std::vector<OpenTrial>
            trials;  // those that it plays, with proofs last, since they use the others' games
    };

    explicit Suites(Session& session) : session_(session) {}

    // The callers of these two make the transactions. A submission's programs must have been built.
    void add_references();
    void add(const std::string& id);
    std::unique_ptr<Plan> next_plan();

    // The ids whose trials have all come to an end since the last call.
    std::vector<std::string> take_ready();
    std::int64_t games() const { return games_; }  // of all that has been added
    std::int64_t kept() const { return kept_; }    // results that the record had
    int errors() const { return errors_; }

private:
    // Returns whether it is yet to be played.
    bool need(Student& student, OpenTrial trial, const std::string& program_key);
    void queue(Student student);
    void conclude(std::int64_t trial);

    Session& session_;
    std::deque<Student> waiting_;
    std::map<std::int64_t, std::set<std::string>> in_play_;  // who waits for each trial
    std::map<std::string, std::size_t> awaited_;             // how many each waits for
    std::vector<std::string> ready_;
    std::int64_t games_ = 0;
    std::int64_t kept_ = 0;
    int errors_ = 0;
};

}  // namespace arbiter
