#include <iostream>

#include "common/text.hpp"
#include "harness/autograder/package.hpp"
#include "harness/cli/command.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/run/session.hpp"

namespace arbiter {
namespace {

int gradescope(const Arguments& arguments) {
    AutograderOptions options{.zip = arguments.value("out").value_or("autograder.zip")};
    options.seed = arguments.integer("seed").value_or(default_seed);
    options.timeout = std::chrono::minutes(arguments.integer("minutes", 1, 1440).value_or(10));
    const Config config = prepare_config(parse_config(arguments.operands[0]), options.seed);
    options.secret = secret_for(config);
    pack_autograder(config, options);
    std::cout << printable(options.zip.string()) << '\n';
    return exit_done;
}

}  // namespace

Subcommand gradescope_command() {
    return {.name = "gradescope",
            .summary = "Pack an assignment as a Gradescope autograder",
            .operands = {"CONFIG"},
            .options = {{"out", "ZIP", "the file to write (default: autograder.zip)"},
                        {"minutes", "M", "the autograder timeout that is set on Gradescope (default: 10)"},
                        {"seed", "S", "as for `arbiter grade`"}},
            .example = "arbiter gradescope assignment.yaml --out autograder.zip",
            .run = gradescope,
            .activity = "Packing the autograder"};
}

}  // namespace arbiter
