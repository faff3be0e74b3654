#include "common/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/console/progress.hpp"
#include "harness/ledger/ledger.hpp"

namespace arbiter {
namespace {

int backup(const Arguments& arguments) {
    const std::int64_t attempts = back_up(arguments.operands[0], arguments.operands[1]);
    say(arguments.operands[1] + " holds the course, with " + count_of(attempts, "attempt") + ".");
    return exit_done;
}

}  // namespace

Subcommand backup_command() {
    return {.name = "backup",
            .summary = "Copy a server's folder, while it runs or not; the copy can be served as it is",
            .operands = {"DIR", "TO"},
            .example = "arbiter backup course /backup/course",
            .run = backup,
            .activity = "Copying the course"};
}

}  // namespace arbiter
