#include "harness/slurm/executor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "common/digest.hpp"
#include "harness/executor/cores.hpp"
#include "harness/slurm/back_off.hpp"
#include "harness/slurm/cluster.hpp"
#include "harness/slurm/spool.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

constexpr int default_tasks = 32;
constexpr int most_local_builds = 4;  // a login node is shared
constexpr std::size_t jobs_per_task = 4;
constexpr int most_losses = 5;
constexpr Duration poll_interval = 50ms;

class SlurmExecutor final : public Executor {
public:
    SlurmExecutor(const ExecutorOptions& options, SandboxMode sandbox)
        : spool_(fs::weakly_canonical(fs::absolute(options.out)) / "slurm"),
          cluster_(spool_.folder(), options.sbatch),
          sandbox_(name_of(sandbox)),
          tasks_(options.jobs.value_or(default_tasks)),
          builders_(make_local_pool(std::min(default_jobs(), most_local_builds), sandbox)) {}

    ~SlurmExecutor() override {
        if (!opened_) {
            return;
        }
        cluster_.cancel();
        // After an interruption, the next run can use the results that we did not collect.
        if (waiting_.empty() && !keep_logs_) {
            spool_.remove();
        }
    }

    bool has_room() const override {
        return builds_.empty() && waiting_.size() + finished_.size() < jobs_per_task * tasks_;
    }

    Duration shortest_slice() const override { return 60s; }

    void submit(Ticket ticket, const Job& job) override {
        if (std::holds_alternative<BuildJob>(job)) {
            builds_.emplace_back(ticket, job);
            start_builds();
            return;
        }
        if (!std::exchange(opened_, true)) {
            open_spool();
        }
        std::string bytes = encode(job);
        const std::string name = sha256(sandbox_ + bytes);
        Waiting& waiting = waiting_[name];
        waiting.tickets.push_back(ticket);
        if (waiting.tickets.size() == 1) {
            waiting.bytes = std::move(bytes);
            if (inherited_.erase(name) == 0) {
                spool_.enqueue(name, waiting.bytes);
            }
        }
    }

    std::optional<Finished> wait(Duration timeout) override {
        if (finished_.empty() && !waiting_.empty() && spool_polls_.is_due()) {
            collect();
            spool_polls_.looked(!finished_.empty());
            if (slurm_polls_.is_due()) {
                check_tasks();
            }
        }
        if (finished_.empty()) {
            auto built = builders_->wait(std::min(timeout, poll_interval));
            start_builds();
            return built;
        }
        Finished first = std::move(finished_.front());
        finished_.pop_front();
        return first;
    }

private:
    struct Waiting {
        std::string bytes;
        std::vector<Ticket> tickets;
        int losses = 0;
        int checks_missing = 0;
    };

    void start_builds() {
        for (; !builds_.empty() && builders_->has_room(); builds_.pop_front()) {
            builders_->submit(builds_.front().first, builds_.front().second);
        }
    }

    // An earlier run's tasks may still be working, if it lost its login session.
    void open_spool() {
        spool_.open();
        for (const Spool::Claim& claim : spool_.claims()) {
            inherited_.insert(claim.job);
        }
        std::ranges::copy(spool_.completed(), std::inserter(inherited_, inherited_.end()));
    }

    void finish(const std::string& job, const JobResult& result) {
        keep_logs_ = keep_logs_ || !result.error.empty();
        for (const Ticket ticket : waiting_.at(job).tickets) {
            finished_.push_back({ticket, result});
        }
        waiting_.erase(job);
    }

    void collect() {
        for (const std::string& job : spool_.completed()) {
            if (!waiting_.contains(job)) {
                continue;
            }
            const std::string bytes = spool_.take_result(job);
            starts_without_result_ = 0;
            try {
                finish(job, decode_result(bytes));
            } catch (const std::runtime_error& damaged) {
                finish(job, {.error = damaged.what()});
            }
        }
    }

    void check_tasks() {
        // Claims are read first, so that one which is made meanwhile cannot seem to have no task.
        const std::vector<std::string> queued = spool_.queued();
        const std::vector<Spool::Claim> claims = spool_.claims();
        const auto tasks = cluster_.tasks();
        if (!tasks) {
            slurm_polls_.looked(false);
            return;
        }
        std::set<std::string> active(queued.begin(), queued.end());
        for (const Spool::Claim& claim : claims) {
            if (tasks->contains(claim.worker)) {
                active.insert(claim.job);
            } else {
                spool_.drop(claim);
            }
        }
        collect();
        requeue_lost(active);
        const bool has_changed = std::exchange(last_tasks_, *tasks) != *tasks;
        const auto is_missing = [](const auto& job) { return job.second.checks_missing > 0; };
        slurm_polls_.looked(has_changed || tasks->empty() || std::ranges::any_of(waiting_, is_missing));
        start_tasks(static_cast<int>(tasks->size()));
    }

    void requeue_lost(const std::set<std::string>& active) {
        std::vector<std::string> abandoned;
        for (auto& [job, waiting] : waiting_) {
            // Another machine's files may show a little late, so a job must be missing twice.
            waiting.checks_missing = active.contains(job) ? 0 : waiting.checks_missing + 1;
            if (waiting.checks_missing < 2) {
                continue;
            }
            waiting.checks_missing = 0;
            if (++waiting.losses < most_losses) {
                spool_.enqueue(job, waiting.bytes);
            } else {
                abandoned.push_back(job);
            }
        }
        for (const std::string& job : abandoned) {
            finish(job, {.error = fmt::format(
                             "{} Slurm tasks ended before this job did; is --time long enough? See {}",
                             most_losses, (spool_.folder() / "logs").string())});
        }
    }

    void start_tasks(int alive) {
        const int wanted = std::min(tasks_, static_cast<int>(waiting_.size())) - alive;
        if (wanted <= 0) {
            return;
        }
        if (alive == 0 && ++starts_without_result_ > 2 * most_losses) {
            keep_logs_ = true;
            throw std::runtime_error(fmt::format(
                "no Slurm task has finished a job. {}",
                sbatch_error_.value_or("Can the nodes see Arbiter and --out at the same paths? See " +
                                       (spool_.folder() / "logs").string())));
        }
        // A refusal is often a limit on queued jobs, which clears as our tasks end.
        sbatch_error_ = cluster_.start(
            sbatch_error_ ? 1 : wanted,
            {program_directory() / "arbiter", std::string(worker_flag), spool_.folder(), sandbox_});
    }

    Spool spool_;
    Cluster cluster_;
    std::string sandbox_;
    int tasks_;
    std::unique_ptr<Executor> builders_;
    std::deque<std::pair<Ticket, Job>> builds_;
    std::map<std::string, Waiting> waiting_;
    std::set<std::string> inherited_;
    std::deque<Finished> finished_;
    std::optional<std::string> sbatch_error_;
    BackOff spool_polls_{poll_interval, 1s};
    BackOff slurm_polls_{5s, 60s};
    std::set<std::string> last_tasks_;
    int starts_without_result_ = 0;
    bool opened_ = false;
    bool keep_logs_ = false;
};

}  // namespace

std::unique_ptr<Executor> make_slurm_executor(const ExecutorOptions& options, SandboxMode sandbox) {
    return std::make_unique<SlurmExecutor>(options, sandbox);
}

}  // namespace arbiter
