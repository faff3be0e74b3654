#include <fmt/core.h>

#include <iostream>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/authoring/new_assignment.hpp"
#include "harness/cli/command.hpp"
#include "harness/console/interrupt.hpp"

namespace arbiter {
namespace {

int init(const Arguments& arguments) {
    const fs::path folder = arguments.operands[1];
    const DeferInterrupt defer;
    if (lower_case(arguments.operands[0]) == "course") {
        write_new_files(course_files(), folder);
        std::cout << printable(
            fmt::format("A course is in {}. Keep all of it from students:\n\n"
                        "  course.yaml   its staff, assignments and dates\n"
                        "  roster.csv    three made-up students, in place of your class\n"
                        "  ai/           three questions, two of them marked by hand\n"
                        "  cup/          a competition in Connect Four\n\n"
                        "In that folder, try:\n\n"
                        "  arbiter serve course.yaml --out server\n",
                        folder.string()));
        return exit_done;
    }
    const std::string game = lower_case(arguments.operands[0]) == "engine"
                                 ? "goofspiel"
                                 : name_and_rules(arguments.operands[0]).first;
    write_new_files(assignment_files(game), folder);
    std::cout << printable(fmt::format(
        "An assignment on {} is in {}:\n\n"
        "  assignment.yaml   the config to grade with; keep it from students\n"
        "  statement.md      what students are told; starters/ has the programs that they begin from\n"
        "  samples/          good and faulty programs; keep them from students too\n"
        "  students/         to hand out; `arbiter kit assignment.yaml students` writes it again\n\n"
        "In that folder, try:\n\n"
        "  arbiter verify assignment.yaml samples\n",
        game, folder.string()));
    return exit_done;
}

}  // namespace

Subcommand init_command() {
    return {.name = "init",
            .summary =
                "Write a ready assignment on a game, with \"engine\" on one of your own, or with \"course\" "
                "a whole term",
            .operands = {"GAME", "DIR"},
            .example = "arbiter init nim homework-1",
            .run = init};
}

}  // namespace arbiter
