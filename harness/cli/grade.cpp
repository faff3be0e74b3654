#include <iostream>

#include "common/error.hpp"
#include "harness/cli/class_run.hpp"
#include "harness/report/formats.hpp"
#include "harness/run/steps.hpp"

namespace arbiter {
namespace {

int grade(const Arguments& arguments) {
    RunOptions options = read_run_options(arguments);
    options.says_notices = false;  // they are printed below the table
    options.writes_feedback = true;
    Config config = prepare_for_grading(parse_config(arguments.operands[0]), options);
    if (!has_suites(config.tasks)) {
        throw InputError(config.path.string() +
                         " has no suites to grade; `arbiter tournament` plays its tournament");
    }
    if (arguments.has("dry-run")) {
        dry_run(config, options, std::cout);
        return exit_done;
    }
    Session session(std::move(config), options);
    const int judge_errors = build_and_play(
        session, play_suites, [&] { write_report_files(Gradebook(options.out), Rewrite::all); });
    session.finish();

    const Gradebook gradebook(options.out);
    const std::vector<fs::path> files = write_report_files(gradebook, Rewrite::all);
    write_text(gradebook, std::cout);
    const Scores scores = scores_in(gradebook);
    write_changes(load_past_scores(session.record()), scores, std::cout);
    session.record().transaction([&] { save_past_scores(session.record(), scores); });
    list_reports(files);
    return exit_status(
        judge_errors,
        "The run ended with {}. No score was given for that work; the same command tries it again.");
}

}  // namespace

Subcommand grade_command() {
    std::vector<Option> options = run_flags();
    options.push_back({"dry-run", "", "show who was found, with which files, and run nothing"});
    return {.name = "grade",
            .summary = "Grade a class on an assignment's suites",
            .operands = {"CONFIG", "SUBMISSIONS"},
            .options = options,
            .example = "arbiter grade configs/pile-game.yaml submissions/pile-game --out results",
            .run = grade};
}

}  // namespace arbiter
