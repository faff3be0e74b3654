#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/cli/class_run.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/serve/routes.hpp"

namespace arbiter {
namespace {

HostOptions read_host_options(const Arguments& arguments) {
    const SandboxMode mode = choose_sandbox(arguments.value("sandbox").value_or("auto")).mode;
    if (mode != SandboxMode::namespaces && mode != SandboxMode::landlock) {
        throw InputError(
            "the server runs whatever is uploaded, so it needs the sandbox namespaces or landlock");
    }
    if (!arguments.has("out")) {
        throw InputError("give --out, and with an assignment's config --roster; see `arbiter serve --help`");
    }
    const fs::path out = *arguments.value("out");
    HostOptions options{
        .worker = {.config = arguments.operands[0],
                   .out = out,
                   .sandbox = std::string(name_of(mode)),
                   .seed = static_cast<std::uint64_t>(arguments.integer("seed").value_or(default_seed)),
                   .executor = read_executor_options(arguments, out / work_folder)},
        .forgotten = arguments.values("forget"),
        .url = arguments.value("url").value_or(""),
        .attempts_an_hour = static_cast<int>(arguments.integer("attempts-an-hour", 1, 100'000).value_or(20))};
    make_executor(options.worker.executor, mode);  // it refuses what the worker could not use
    options.url.erase(options.url.find_last_not_of('/') + 1);
    if (arguments.has("url") &&
        (!(options.url.starts_with("http://") || options.url.starts_with("https://")) ||
         lower_case(options.url).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._~:/[]") !=
             std::string::npos)) {
        throw InputError("--url: give a plain address, such as https://games.example.edu/ai");
    }
    if (arguments.value("forget").value_or("adjustments") != "adjustments") {
        throw InputError("--forget: the server can forget only the adjustments");
    }
    for (const char* kind : {"roster", "adjustments"}) {
        if (const auto path = arguments.value(kind)) {
            options.documents[kind] = *path;
        }
    }
    return options;
}

int serve_course(const Arguments& arguments) {
    const HostOptions options = read_host_options(arguments);
    Term term(options);
    const DeferInterrupt defer;
    Routes routes(term, arguments.value("user-header").value_or(""));
    HttpServer server(arguments.value("listen").value_or("127.0.0.1:8080"), routes);
    try {
        term.open(server.address());
    } catch (const std::runtime_error&) {
        interrupt();  // for the requests that wait for it
        throw;
    }
    say(fmt::format("Serving at {}{}, with the sandbox {}. Everyone's link is in {}.", term.url(),
                    options.url.empty() ? "" : " through " + server.address(), options.worker.sandbox,
                    (term.books().folder() / links_name).string()));
    while (true) {
        throw_if_interrupted();
        server.drop_stalled();
        try {
            term.tend();
        } catch (const std::runtime_error& error) {
            say(fmt::format("warning: {}", error.what()));
        }
    }
}

}  // namespace

Subcommand serve_command() {
    std::vector<Option> options{
        {"out", "DIR", "where links and attempts go; the same DIR resumes"},
        {"roster", "CSV", "with an assignment's config: the class's list; later starts remember it"},
        {"adjustments", "YAML", "for its deadline and extensions; later starts remember them"},
        {"forget", "adjustments", "drop the remembered ones"},
        {"listen", "HOST:PORT", "(default: 127.0.0.1:8080)"},
        {"url", "URL", "the address in the links, where a proxy stands in front"},
        {"user-header", "NAME", "trust this header, from that proxy, to name the student"},
        {"attempts-an-hour", "N", "for each student or team (default: 20)"},
        {"seed", "S", "as for `arbiter check`"},
        {"sandbox", "MODE", "auto (default), namespaces or landlock"}};
    const std::set<std::string> shared{"jobs", "executor", "partition", "account", "time", "sbatch"};
    std::ranges::copy_if(run_flags(), std::back_inserter(options),
                         [&](const Option& flag) { return shared.contains(flag.name); });
    return {.name = "serve",
            .summary = "Host a course or one assignment: uploads, feedback, a ladder, marking and grades",
            .operands = {"CONFIG"},
            .options = options,
            .example = "arbiter serve course.yaml --out server",
            .run = serve_course};
}

}  // namespace arbiter
