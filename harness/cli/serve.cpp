#include "common/error.hpp"
#include "harness/cli/class_run.hpp"
#include "harness/executor/cores.hpp"
#include "harness/serve/course.hpp"

namespace arbiter {
namespace {

int host(const Arguments& arguments) {
    const SandboxMode mode = choose_sandbox(arguments.value("sandbox").value_or("auto")).mode;
    if (mode != SandboxMode::namespaces && mode != SandboxMode::landlock) {
        throw InputError(
            "the server runs whatever is uploaded, so it needs the sandbox namespaces or landlock");
    }
    if (!arguments.has("roster") || !arguments.has("out")) {
        throw InputError("give --roster and --out; see `arbiter serve --help`");
    }
    ServeOptions options{
        .config = arguments.operands[0],
        .out = *arguments.value("out"),
        .listen = arguments.value("listen").value_or("127.0.0.1:8080"),
        .url = arguments.value("url").value_or(""),
        .user_header = arguments.value("user-header").value_or(""),
        .sandbox = std::string(name_of(mode)),
        .seed = static_cast<std::uint64_t>(arguments.integer("seed").value_or(default_seed)),
        .jobs = static_cast<int>(arguments.integer("jobs", 1, 1024).value_or(default_jobs())),
        .attempts_an_hour = static_cast<int>(arguments.integer("attempts-an-hour", 1, 100'000).value_or(20))};
    options.url.erase(options.url.find_last_not_of('/') + 1);
    if (arguments.has("url") &&
        (std::ranges::count(options.url, '/') != 2 || !options.url.starts_with("http"))) {
        throw InputError("--url: give an address with no path, such as https://games.example.edu");
    }
    for (const char* kind : {"roster", "adjustments"}) {
        if (const auto path = arguments.value(kind)) {
            options.documents[kind] = *path;
        }
    }
    serve_course(options);
}

}  // namespace

Subcommand serve_command() {
    return {.name = "serve",
            .summary = "Host an assignment: students upload, get feedback and climb a ladder",
            .operands = {"CONFIG"},
            .options = {{"roster", "CSV", "the class's list"},
                        {"out", "DIR", "where links, attempts and submissions go; the same DIR resumes"},
                        {"adjustments", "YAML", "for its deadline and extensions"},
                        {"listen", "HOST:PORT", "(default: 127.0.0.1:8080)"},
                        {"url", "URL", "the address in the links, where a proxy stands in front"},
                        {"user-header", "NAME", "trust this header, from that proxy, to name the student"},
                        {"attempts-an-hour", "N", "for each student or group (default: 20)"},
                        {"jobs", "N", "attempts or games at once (default: one for each usable core)"},
                        {"seed", "S", "as for `arbiter grade`"},
                        {"sandbox", "MODE", "auto (default), namespaces or landlock"}},
            .example = "arbiter serve assignment.yaml --roster roster.csv --out course",
            .run = host};
}

}  // namespace arbiter
