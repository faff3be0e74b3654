#include "referee/jobs/run_job.hpp"

#include <sys/utsname.h>

#include "common/text.hpp"
#include "referee/cases/run_cases.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/series.hpp"
#include "referee/process/ticker.hpp"
#include "referee/proof/proof.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/supervisor/machine_faults.hpp"
#include "referee/supervisor/process.hpp"

namespace arbiter {
namespace {

// Kept from job to job, with all that it has solved. A rules program's answers are kept in any case.
const Game& game_for(const GameSpec& spec, SandboxMode sandbox) {
    static GameSpec current;
    static std::unique_ptr<Game> game;
    if (!game || spec.program || current.name != spec.name || current.rules != spec.rules) {
        game = make_game(spec, sandbox);
        current = spec.program ? GameSpec{} : spec;
    }
    return *game;
}

JobResult run(const BuildJob& job, SandboxMode sandbox) {
    return {.build = run_build(job, sandbox)};
}

JobResult run(const PlayJob& job, SandboxMode sandbox) {
    return {.games = play_series(game_for(job.game, sandbox), job, sandbox)};
}

JobResult run(const CaseJob& job, SandboxMode sandbox) {
    return {.games = run_cases(job, sandbox)};
}

JobResult run(const ProofJob& job, SandboxMode sandbox) {
    return prove(game_for(job.play.game, sandbox), job, sandbox);
}

}  // namespace

JobResult run_job(const Job& job, SandboxMode sandbox) {
    JobResult result;
    try {
        const Ticker ticker;
        result = std::visit([sandbox](const auto& order) { return run(order, sandbox); }, job);
    } catch (const Terminated&) {
        throw;
    } catch (const std::exception& error) {
        result = {.error = printable(error.what())};
    }
    utsname machine{};
    ::uname(&machine);
    result.host = printable(machine.nodename);
    return result;
}

BuildResult run_build(const BuildJob& job, SandboxMode sandbox) {
    Box box(sandbox, {.runtime = job.runtime}, job.limits);
    box.copy_to_scratch(fs::canonical(job.sources));
    BuildResult result;
    HeadAndTail log(8 * kibibyte);
    for (const auto& command : job.commands) {
        Process compiler(box, {command, Redirection::merged});
        log.append(compiler.read_to_end());
        result.cpu += compiler.monitor().usage().cpu;
        if (const auto& fault = compiler.fault()) {
            result.log = log.take();
            result.hit_limit = fault->reason.code != Code::exit_status;
            if (!result.hit_limit) {
                check_compilers_children(*compiler.exit(), result.log);
            }
            if (result.hit_limit || result.log.empty()) {
                result.log += result.log.empty() || result.log.ends_with('\n') ? "" : "\n";
                result.log += "The compiler " + detail_of(fault->reason) + ".\n";
            }
            return result;
        }
    }
    copy_plain(box.scratch(), job.output);
    result.built = true;
    result.log = log.take();
    return result;
}

}  // namespace arbiter
