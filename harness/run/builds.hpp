#pragma once

#include <deque>

#include "harness/console/progress.hpp"
#include "harness/plans/plan.hpp"
#include "harness/run/session.hpp"

namespace arbiter {

// Builds the programs that are not in the cache, each once however many share it, and records how each fared.
class Builds {
public:
    explicit Builds(Session& session) : session_(session) {}

    // The session must have it. Returns how many of its programs are yet to be built.
    std::int64_t add(const Submission& submission);
    std::unique_ptr<Plan> next_plan(Progress& progress);

    bool is_building(const std::string& id) const { return unbuilt_.contains(id); }
    bool is_idle() const { return unbuilt_.empty(); }
    int errors() const { return errors_; }

private:
    struct Unbuilt {
        Submission submission;
        const Task* task;
    };

    void conclude(const Unbuilt& unbuilt, ProgramEntry entry, const JobResult& result, Progress& progress);
    void save(const Unbuilt& unbuilt, const ProgramEntry& entry);

    Session& session_;
    std::deque<Unbuilt> waiting_;
    std::map<std::string, std::vector<Unbuilt>> twins_;  // by the key that is being built
    std::multiset<std::string> unbuilt_;                 // an id for each program
    int errors_ = 0;
};

}  // namespace arbiter
