#include <algorithm>
#include <thread>

#include "harness/console/interrupt.hpp"
#include "harness/executor/executor.hpp"
#include "harness/slurm/back_off.hpp"
#include "harness/slurm/cluster.hpp"
#include "harness/slurm/executor.hpp"
#include "harness/slurm/spool.hpp"
#include "referee/process/ticker.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

constexpr Duration idle_timeout = 30s;
constexpr Duration spool_interval = 100ms;
constexpr Duration signal_grace = 500ms;

// Slurm signals a cancelled task's processes one by one, so a player may be killed before we are signalled.
bool may_be_cancellation(const JobResult& result) {
    return !result.error.empty() ||
           std::ranges::any_of(result.games, [](const GameRecord& game) { return game.any(is_fault); });
}

JobResult run(Executor& referee, const Job& job) {
    referee.submit(0, job);
    std::optional<Finished> finished;
    while (!(finished = referee.wait(spool_interval))) {
        throw_if_interrupted();
    }
    if (may_be_cancellation(finished->result)) {
        std::this_thread::sleep_for(signal_grace);
    }
    throw_if_interrupted();
    return std::move(finished->result);
}

}  // namespace

void work_for_slurm(const std::string& spool_folder, SandboxMode sandbox) {
    const std::string name = Cluster::own_task();
    const Spool spool(spool_folder);
    // A node that cannot provide the sandbox takes no job, and says why in the task's log.
    choose_sandbox(name_of(sandbox));
    const DeferInterrupt defer;
    const auto referee = make_local_pool(1, sandbox);
    BackOff polls(spool_interval, 1s);
    for (Duration last_busy = wall_clock(); spool.is_open() && wall_clock() - last_busy < idle_timeout;) {
        throw_if_interrupted();
        const auto claim = spool.claim(name);
        polls.looked(claim.has_value());
        if (claim) {
            spool.write_result(*claim, encode(run(*referee, decode_job(spool.read(*claim)))));
            last_busy = wall_clock();
        } else {
            std::this_thread::sleep_for(polls.interval());
        }
    }
}

}  // namespace arbiter
