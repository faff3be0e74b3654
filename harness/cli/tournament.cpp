#include <algorithm>
#include <iostream>

#include "common/error.hpp"
#include "harness/cli/class_run.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/run/steps.hpp"

namespace arbiter {
namespace {

Config read_config(const Arguments& arguments) {
    Config config = parse_config(arguments.operands[0]);
    if (std::ranges::none_of(config.tasks, [](const Task& task) { return task.tournament() != nullptr; })) {
        throw InputError(
            config.path.string() +
            ": no task has a tournament; add one, such as \"tournament: {format: round-robin}\"");
    }
    for (Task& task : config.tasks) {
        if (task.tournament() != nullptr && arguments.has("pseudonyms")) {
            std::get<GameTask>(task.kind).tournament->pseudonyms = true;
        }
    }
    return config;
}

int tournament(const Arguments& arguments) {
    RunOptions options = read_run_options(arguments);
    Config config = prepare_for_grading(read_config(arguments), options);
    Session session(std::move(config), options);
    check_tournaments(session);
    const Ranks before = ranks_in(session.record());
    const int judge_errors = build_and_play(session, play_tournaments,
                                            [&] { write_all_reports(Gradebook(options.out), Rewrite::all); });
    session.finish(Tidy::nothing);

    // The grades are written too, since a tournament may earn points.
    const std::vector<fs::path> files = write_all_reports(Gradebook(options.out), Rewrite::all, &std::cout);
    write_moves(before, ranks_in(session.record()), std::cout);
    list_reports(files);
    return exit_status(judge_errors,
                       "The tournament met {}. Nobody lost a game by that; the same command tries it again.");
}

}  // namespace

Subcommand tournament_command() {
    std::vector<Option> options = run_flags();
    options.push_back(
        {"pseudonyms", "",
         "name no submission on the page, so that it can be published; later runs remember it"});
    return {.name = "tournament",
            .summary = "Play a class's programs against each other",
            .operands = {"CONFIG", "SUBMISSIONS"},
            .options = options,
            .example = "arbiter tournament configs/connect-four.yaml submissions/connect-four --out results",
            .run = tournament};
}

}  // namespace arbiter
