#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "common/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/compile/toolchain.hpp"
#include "harness/config/config.hpp"
#include "harness/executor/cores.hpp"
#include "referee/process/child.hpp"
#include "referee/sandbox/mode.hpp"

namespace arbiter {
namespace {

void print_finding(std::string_view name, const std::string& details, const std::string& problem,
                   const std::string& remedy) {
    std::cout << printable(fmt::format("  {:<12}{}  {}\n", name, problem.empty() ? "works" : "FAILS",
                                       problem.empty() ? details : problem));
    if (!problem.empty() && !remedy.empty()) {
        std::cout << printable(fmt::format("{:21}remedy: {}\n", "", remedy));
    }
    std::cout.flush();
}

void examine_sandboxes() {
    std::cout << "Sandboxes\n";
    std::optional<SandboxMode> automatic;
    for (const SandboxMode mode : {SandboxMode::namespaces, SandboxMode::landlock, SandboxMode::user}) {
        const SandboxStatus status = try_sandbox(mode);
        print_finding(name_of(mode), join(status.layers, ", "), status.problem, status.remedy);
        if (!automatic && status.problem.empty() && mode != SandboxMode::user) {
            automatic = mode;
        }
    }
    std::cout << (automatic
                      ? fmt::format("  A run uses {} unless --sandbox names another.\n", name_of(*automatic))
                      : "  A run will refuse to start by default. " + sandbox_advice() + "\n");
}

int doctor(const Arguments& arguments) {
    const std::optional<std::string> config = arguments.value("config");
    const std::vector<Language> languages =
        config ? parse_config(*config).languages : load_languages(nullptr);
    examine_sandboxes();
    std::cout << "\nLanguages\n";
    for (const ToolchainStatus& tool : survey_toolchains(languages)) {
        if (const Language& language = *std::ranges::find(languages, tool.language, &Language::name);
            language.is_optional && !find_program(language.tool)) {
            std::cout << printable(fmt::format("  {:<12}absent; optional, and needs {}\n", language.name,
                                               language.package.empty() ? language.tool : language.package));
            continue;
        }
        print_finding(tool.language, fmt::format("{} ({})", tool.path, tool.version), tool.problem,
                      tool.remedy);
    }
    std::cout << fmt::format("\nCores\n  {} usable; --jobs is {} by default.\n", usable_cores().size(),
                             default_jobs());
    return exit_done;
}

}  // namespace

Subcommand doctor_command() {
    return {.name = "doctor",
            .summary = "Try this machine's sandboxes and toolchains, and say how to mend what fails",
            .options = {{"config", "CONFIG", "try the languages as this config sets them"}},
            .example = "arbiter doctor",
            .run = doctor,
            .activity = "Trying the sandboxes and the toolchains"};
}

}  // namespace arbiter
