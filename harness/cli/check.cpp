#include <algorithm>
#include <iostream>

#include "common/error.hpp"
#include "harness/authoring/expected_verdicts.hpp"
#include "harness/authoring/practice.hpp"
#include "harness/authoring/single_program.hpp"
#include "harness/cli/class_run.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/report/formats.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

int check(const Arguments& arguments) {
    const Config config =
        practice_part(prepare_config(parse_config(arguments.operands[0]), read_run_options(arguments).seed));
    const DeferInterrupt defer;
    const TemporaryFolder temporary;
    RunOptions options = read_practice_options(arguments, temporary.path() / "run");
    options.submissions = temporary.path() / "class";
    options.students.layout = Layout::plain;
    options.is_staffs = false;  // a kit has no secrets, wherever it is installed
    make_class_of_one(arguments.operands[1], options.submissions);
    Session session(config, options);
    const int judge_errors = run_practice(session);

    const Gradebook gradebook(options.out);
    const StudentResult student = gradebook.student(gradebook.ids().at(0));
    std::cout << feedback_text(gradebook, student);
    const auto has_failed = [](const SuiteResult& suite) { return !failures_in(suite).empty(); };
    return exit_status(judge_errors, "The check ended with {}. That is not your program's fault; try again.",
                       std::ranges::any_of(student.suites, has_failed));
}

}  // namespace

Subcommand check_command() {
    return {.name = "check",
            .summary = "Run one program on an assignment's visible suites, and print its feedback",
            .operands = {"CONFIG", "PROGRAM"},
            .options = practice_flags({"jobs", "seed", "sandbox"}),
            .example = "arbiter check assignment.yaml player.py",
            .run = check};
}

}  // namespace arbiter
