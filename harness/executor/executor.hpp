#pragma once

#include <memory>

#include "referee/protocol/record.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {

using Ticket = std::int64_t;

struct Finished {
    Ticket ticket = 0;
    JobResult result;  // with an `error` if the job was lost
};

// Sends jobs to referees and returns their results. It does not interpret or retry them.
// Destroying it abandons the jobs that it still has.
class Executor {
public:
    virtual ~Executor() = default;

    virtual bool has_room() const = 0;
    // A job that is shorter than this is not worth sending.
    virtual Duration shortest_slice() const { return std::chrono::milliseconds(100); }
    // There must be room. A job comes back from `wait` exactly once.
    virtual void submit(Ticket ticket, const Job& job) = 0;
    // Abandons the job, which then never comes back, and so makes room.
    virtual bool can_cancel() const { return false; }
    virtual void cancel(Ticket /*ticket*/) {}
    // Empty on a timeout or a signal.
    virtual std::optional<Finished> wait(Duration timeout) = 0;
};

struct ExecutorOptions {
    std::string name = "local";
    std::optional<int> jobs;          // at once; by default one for each usable core
    std::string out;                  // the run's folder
    std::vector<std::string> sbatch;  // options to pass on to Slurm

    FIELDS(name, jobs, out, sbatch)
};

// Up to `jobs` referee processes on this machine, each held to one core and started when first needed.
std::unique_ptr<Executor> make_local_pool(int jobs, SandboxMode sandbox);

}  // namespace arbiter
