#include "harness/run/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "harness/executor/cores.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/prepare/reach.hpp"
#include "harness/run/folders.hpp"
#include "harness/similarity/given.hpp"
#include "harness/slurm/executor.hpp"
#include "harness/store/schema.hpp"
#include "harness/store/students.hpp"
#include "harness/store/trials.hpp"

namespace arbiter {
namespace {

std::vector<std::string> sandbox_warnings(SandboxMode mode) {
    if (mode == SandboxMode::none) {
        return {"NO SANDBOX: submissions can read, change and send whatever you can"};
    }
    if (mode == SandboxMode::user) {
        return {"FILES ARE NOT HIDDEN: submissions can read whatever every user of this machine can"};
    }
    return {};
}

}  // namespace

Session::Session(Config config, RunOptions options)
    : config_(std::move(config)),
      options_(std::move(options)),
      config_hash_(sha256(config_.text)),
      sandbox_(choose_sandbox(options_.sandbox)),
      executor_(make_executor(options_.executor, sandbox_.mode)),
      lock_(claim_out(options_)),
      class_(options_.submissions.empty()
                 ? TakenClass()
                 : take_class(config_, options_, own_folder(options_, sources_folder))),
      record_(open_record_to_write(options_.out)),
      builder_(config_, own_folder(options_, programs_folder), options_.force) {
    RunInfo run;
    record_.transaction([&] { run = record_inputs(); });
    if (options_.submissions.empty()) {
        return;
    }
    say("Sandbox: " + run.sandbox + (run.layers.empty() ? "" : " (" + join(run.layers, ", ") + ")"));
    for (const std::string& warning : run.warnings) {
        say("warning: " + warning);
    }
    if (options_.says_notices) {
        std::ranges::for_each(class_.enrolment.notices, say);
    }
    prune_copies(own_folder(options_, sources_folder), submission_ids(record_));
}

ProgramEntry Session::examine(const Submission& submission, const Task& task) {
    return {.candidate = submission.problem.empty() ? builder_.examine(submission, task)
                                                    : Candidate{.status = ProgramStatus::needs_review,
                                                                .message = submission.problem},
            .sandbox = std::string(name_of(sandbox_.mode)),
            .config = config_hash_};
}

void Session::add(const Submission& submission) {
    save_submission(record_, submission);
    for (const Task& task : config_.tasks) {
        task.has_program() ? save_program(record_, submission.id, task, examine(submission, task))
                           : remove_program(record_, submission.id, task);
    }
}

RunInfo Session::record_inputs() {
    const SlowStep step("Finding each submission's program");
    std::set<std::string_view> present;
    for (const Submission& submission : submissions()) {
        present.insert(submission.id);
        add(submission);
    }
    for (const std::string& id : submission_ids(record_)) {
        if (!present.contains(id) && !options_.submissions.empty()) {
            options_.only.empty() ? remove_submission(record_, id) : update_left_out(id);
        }
    }

    save_documents(record_, class_.documents);
    save_enrolment(record_, class_.enrolment);

    std::vector<fs::path> private_paths{servers_folder(options_.submissions).value_or(options_.submissions),
                                        options_.out};
    for (const auto& [kind, path] : options_.students.documents) {
        private_paths.push_back(path);
    }
    if (options_.is_staffs) {
        check_reach(config_, private_paths, builder_.readable());
    }
    RunInfo run{.title = config_.title,
                .config_path = fs::absolute(config_.path),
                .config_text = options_.is_staffs ? config_.text : "",
                .seed = options_.seed,
                .draws = options_.keeps_open_draws ? std::nullopt : std::optional(config_.seed),
                .made_secret = options_.made_secret,
                .sandbox = std::string(name_of(sandbox_.mode)),
                .layers = sandbox_.layers,
                .warnings = sandbox_warnings(sandbox_.mode),
                .tasks = config_.tasks,
                .reviews_doubts = config_.reviews_doubts};
    run.warnings.insert(run.warnings.end(), config_.warnings.begin(), config_.warnings.end());
    save_run(record_, run);
    save_starters(record_, config_);
    return run;
}

// A changed config may pick or build another program from a submission that --only leaves out. Its old
// results then stop matching, and show as pending.
void Session::update_left_out(const std::string& id) {
    for (const Task& task : config_.tasks) {
        const std::optional<ProgramEntry> old = load_program(record_, id, task);
        if (old && old->config == config_hash_) {
            continue;
        }
        remove_program(record_, id, task);
        const Submission submission = load_submission(record_, id);
        if (!task.has_program() || !fs::exists(submission.folder)) {
            continue;
        }
        try {
            ProgramEntry entry = examine(submission, task);
            entry.sandbox = old ? old->sandbox : entry.sandbox;
            save_program(record_, id, task, entry);
        } catch (const InputError& error) {
            say(fmt::format("warning: {} is now pending: {}", id, error.what()));
        }
    }
}

void Session::finish(Tidy tidy) {
    stop();
    record_.transaction([&] {
        // --only is often a trial of an edit that is then undone, and the others' results are still good for
        // that.
        if (tidy == Tidy::suites && options_.only.empty()) {
            drop_unused_trials(record_);
        }
        mark_run_finished(record_);
    });
}

std::unique_ptr<Executor> make_executor(const ExecutorOptions& options, SandboxMode sandbox) {
    if (options.name == "slurm") {
        return make_slurm_executor(options, sandbox);
    }
    if (options.name == "local") {
        if (!options.sbatch.empty()) {
            throw InputError("--partition, --account, --time and --sbatch are only for --executor slurm");
        }
        return make_local_pool(options.jobs.value_or(default_jobs()), sandbox);
    }
    throw InputError("--executor: " + excerpt(options.name) + " is unknown; use local or slurm");
}

}  // namespace arbiter
