#include "harness/authoring/kit.hpp"

#include <iostream>

#include "common/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/console/progress.hpp"

namespace arbiter {
namespace {

int hand_out(const Arguments& arguments) {
    const Config config = parse_config(arguments.operands[0]);
    const fs::path folder = arguments.operands[1];
    if (is_within(config.path, folder) || (fs::exists(folder) && !fs::is_directory(folder))) {
        throw InputError("{} is a file, or holds the config; give the kit a folder of its own",
                         folder.string());
    }
    const Kit kit = make_kit(config);
    write_kit(kit, folder);
    for (const std::string& part : kit.left_out) {
        say("Left out: " + part + ".");
    }
    for (const auto& [name, bytes] : kit.files) {
        std::cout << printable((folder / name).string()) << '\n';
    }
    return exit_done;
}

}  // namespace

Subcommand kit_command() {
    return {.name = "kit",
            .summary = "Write, or write again, all of an assignment that students may have",
            .operands = {"CONFIG", "DIR"},
            .example = "arbiter kit assignment.yaml students",
            .run = hand_out};
}

}  // namespace arbiter
