#pragma once

#include <functional>
#include <map>

#include "harness/console/progress.hpp"
#include "harness/executor/executor.hpp"
#include "harness/plans/plan.hpp"

namespace arbiter {

inline constexpr int tries_per_job = 3;

// The next plan, or null when there is none for now.
using PlanSource = std::function<std::unique_ptr<Plan>()>;

// Shares the referees among plans, and retries jobs that meet a judge error. The plan with the least work
// left is served first. A new one is begun unless a live one is nearly done.
class Scheduler {
public:
    struct Terms {
        PlanSource source;
        // Its plans get only referees that would be idle, and their jobs are cancelled when one is needed.
        PlanSource spare_source;
        Duration longest_slice = std::chrono::seconds(2);
    };

    Scheduler(Terms terms, Executor& executor, Progress& progress)
        : terms_(std::move(terms)), executor_(executor), progress_(progress) {}

    // Gives the referees all the work that they can take. Returns whether they have any. Throws Interrupted.
    bool fill();
    // Hands one result to its plan, if one comes within that time.
    void wait(Duration longest);

private:
    struct LivePlan;
    using Live = std::shared_ptr<LivePlan>;

    struct Sent {
        std::weak_ptr<LivePlan> owner;
        PlannedJob planned;
        bool is_spare = false;
        int tries = 1;
        Duration began{};
    };

    bool has_room() const;
    void fill_spare();
    bool serve(const Live& live, bool is_spare = false);
    bool begin_plan(const PlanSource& source, std::vector<Live>& plans);
    void submit(Sent sent);
    void deliver(Finished& finished);
    Progress::Forecast forecast() const;

    Terms terms_;
    Executor& executor_;
    Progress& progress_;
    bool source_is_empty_ = false;
    std::vector<Live> plans_;
    std::vector<Live> spare_plans_;
    std::map<Ticket, Sent> running_;
    std::vector<Sent> cancelled_;
    Ticket last_ticket_ = 0;
    std::int64_t begun_ = 0;
    Duration finished_time_{};
    std::int64_t finished_units_ = 0;
};

// Runs every plan to its end. `between_jobs` is called often, when the referees have their work. Throws
// Interrupted.
void run_plans(const PlanSource& source, Executor& executor, Progress& progress,
               const std::function<void()>& between_jobs = nullptr);

}  // namespace arbiter
