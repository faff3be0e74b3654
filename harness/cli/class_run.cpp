#include "harness/cli/class_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/intake/lms_names.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/run/steps.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

constexpr int most_jobs = 1024;

ClassOptions read_class_options(const Arguments& arguments) {
    const std::vector<std::string> kinds{"roster", "adjustments", "marks"};
    ClassOptions options{.forgotten = arguments.values("forget"), .confirmed = arguments.values("confirm")};
    for (const std::string& kind : options.forgotten) {
        if (std::ranges::count(kinds, kind) == 0 && kind != "pseudonyms") {
            throw InputError("--forget: " + excerpt(kind) + " is unknown; use one of " + join(kinds, ", ") +
                             ", pseudonyms");
        }
    }
    for (const std::string& kind : kinds) {
        if (const auto path = arguments.value(kind)) {
            options.documents[kind] = *path;
        }
    }
    if (const auto layout = arguments.value("layout")) {
        options.layout = layout_named(*layout);
    }
    return options;
}

}  // namespace

std::vector<Option> run_flags() {
    return {
        {"out", "DIR", "where the record and the reports go (default: arbiter-out); the same DIR resumes"},
        {"jobs", "N", "referees at once (default: one for each usable core)"},
        {"seed", "S",
         "picks among the draws that the config's secret gives (default: " + std::to_string(default_seed) +
             ")"},
        {"only", "ID", "run just this submission and keep the others' results; may be repeated", true},
        {"force", "", "play again what the record has; with --only, just those submissions"},
        {"roster", "CSV", "the class's list, or the LMS's gradebook export; later runs remember it"},
        {"adjustments", "YAML", "the late penalty, extensions and overrides; later runs remember them"},
        {"marks", "CSV", "staff's marks for the manual tasks; later runs remember them"},
        {"forget", "WHAT", "drop the remembered roster, adjustments, marks or pseudonyms; may be repeated",
         true},
        {"confirm", "ID",
         "this student's marks and overrides hold for their changed work too; may be repeated", true},
        {"layout", "NAME",
         "plain, canvas, moodle, blackboard, brightspace or gradescope (default: recognised)"},
        {"sandbox", "MODE", "auto (default), namespaces, landlock, user or none"},
        {"executor", "NAME", "where referees run: local (default) or slurm"},
        {"partition", "NAME", "for Slurm"},
        {"account", "NAME", "for Slurm"},
        {"time", "LIMIT", "for each Slurm task, as sbatch takes it"},
        {"sbatch", "OPTION", "any other option of sbatch, as in --sbatch=--mem=1G; may be repeated", true},
    };
}

ExecutorOptions read_executor_options(const Arguments& arguments, const fs::path& out) {
    ExecutorOptions options{
        .jobs = arguments.integer("jobs", 1, most_jobs), .out = out, .sbatch = arguments.values("sbatch")};
    options.name = arguments.value("executor").value_or(options.name);
    for (const std::string name : {"partition", "account", "time"}) {
        if (const auto value = arguments.value(name)) {
            options.sbatch.push_back("--" + name + "=" + *value);
        }
    }
    return options;
}

RunOptions read_run_options(const Arguments& arguments) {
    RunOptions options{.submissions = folder_to_grade(arguments.operands.at(1), arguments.operands.at(0)),
                       .only = mapped(arguments.values("only"), composed)};
    options.out = arguments.value("out").value_or(options.out);
    options.seed = arguments.integer("seed").value_or(default_seed);
    options.force = arguments.has("force");
    options.sandbox = arguments.value("sandbox").value_or(options.sandbox);
    options.executor = read_executor_options(arguments, options.out);
    options.students = read_class_options(arguments);
    return options;
}

std::vector<Option> practice_flags(const std::set<std::string>& names) {
    std::vector<Option> flags = run_flags();
    std::erase_if(flags, [&](const Option& flag) { return !names.contains(flag.name); });
    flags.push_back(
        {"out", "DIR", "keep the run's record there, for `arbiter replay` (default: keep nothing)"});
    return flags;
}

RunOptions read_practice_options(const Arguments& arguments, const fs::path& temporary) {
    RunOptions options = read_run_options(arguments);
    std::error_code unreadable;
    if (!arguments.has("out")) {
        options.out = temporary;
    } else if (fs::exists(options.out / record_name, unreadable)) {
        throw InputError(
            "--out {} already holds a run, which would be lost; remove it, or give "
            "another folder",
            options.out.string());
    }
    return options;
}

int run_practice(Session& session, Tidy tidy) {
    int judge_errors = build_programs(session);
    judge_errors += play_suites(session);
    session.finish(tidy);
    return judge_errors;
}

int build_and_play(Session& session, int (*play)(Session&), const std::function<void()>& write_reports) {
    try {
        const DeferInterrupt defer;
        const int judge_errors = build_programs(session);
        return judge_errors + play(session);
    } catch (const Interrupted&) {
        session.stop();
        write_reports();
        throw;
    } catch (const std::exception&) {
        session.record().check_in_place();  // if it is not, that is the cause
        throw;
    }
}

void list_reports(const std::vector<fs::path>& files) {
    std::cout.flush();
    say("Reports: " + join({files.begin(), files.end()}, ", "));
}

int exit_status(int judge_errors, std::string_view message, bool failure_found) {
    if (judge_errors > 0) {
        say(fmt::format(fmt::runtime(message), count_of(judge_errors, "judge error")));
        return exit_judge_error;
    }
    return failure_found ? exit_failure_found : exit_done;
}

}  // namespace arbiter
