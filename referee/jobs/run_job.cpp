#include "referee/jobs/run_job.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include "common/text.hpp"
#include "referee/cases/run_cases.hpp"
#include "referee/engine/engine_game.hpp"
#include "referee/engine/exact_chance.hpp"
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
    return job.game.engine ? play_engine_series(job, sandbox)
                           : play_series(game_for(job.game, sandbox), job, sandbox);
}

JobResult run(const CaseJob& job, SandboxMode sandbox) {
    return run_cases(job, sandbox);
}

JobResult run(const ProofJob& job, SandboxMode sandbox) {
    return job.play.game.engine ? prove_chance(job, sandbox)
                                : prove(game_for(job.play.game, sandbox), job, sandbox);
}

JobResult run(const HumanMove& /*job*/, SandboxMode /*sandbox*/) {
    return {.error = "no game waits for that move"};
}

// What a program does without some of its files is not its fault, whatever it looks like.
std::optional<std::string> damaged_program(const Job& job) {
    std::vector<const Program*> programs;
    const auto* proof = std::get_if<ProofJob>(&job);
    if (const auto* play = proof != nullptr ? &proof->play : std::get_if<PlayJob>(&job)) {
        for (std::size_t number = 0; number < play->others.size() + 2; ++number) {
            programs.push_back(std::get_if<Program>(&play->entrant(number)));
        }
    } else if (const auto* cases = std::get_if<CaseJob>(&job)) {
        programs.push_back(&cases->player);
    }
    const auto damaged = std::ranges::find_if(
        programs, [](const Program* program) { return program != nullptr && program->has_lost_files(); });
    return damaged == programs.end() ? std::nullopt : std::optional((*damaged)->folder);
}

BuildResult build_once(const BuildJob& job, SandboxMode sandbox, bool& has_lost_a_child) {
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
            has_lost_a_child = !result.hit_limit && compiler.has_lost_a_child();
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
    if (const auto folder = damaged_program(job)) {
        result = {.error = printable("files were removed from " + *folder + " while the program ran")};
    }
    utsname machine{};
    ::uname(&machine);
    result.host = printable(machine.nodename);
    return result;
}

// A source can have a compiler say anything. So its words earn only more tries, and it takes the kernel's
// word to blame the machine.
BuildResult run_build(const BuildJob& job, SandboxMode sandbox) {
    constexpr int most_tries = 3;
    const MemoryWatch memory(job.limits.memory);
    for (int tries = 1;; ++tries) {
        bool has_lost_a_child = false;
        BuildResult result = build_once(job, sandbox, has_lost_a_child);
        if (result.built || !mentions(result.log, "Killed|Terminated|Hangup|status 137|status 143")) {
            return result;
        }
        if (tries == most_tries) {
            memory.check();
            if (has_lost_a_child) {
                throw MachineFault(
                    "a part of the compiler was killed, but neither it nor Arbiter sent a signal");
            }
            result.hit_limit = true;
            return result;
        }
    }
}

}  // namespace arbiter
