#include "harness/autograder/package.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/assignment/tests_task.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/zip_writer.hpp"
#include "referee/process/child.hpp"

namespace arbiter {
namespace {

// Names in the zip, and the files that they are read from.
using Contents = std::map<fs::path, fs::path>;

void add_tree(Contents& contents, const fs::path& name, const fs::path& source) {
    if (!fs::is_directory(source)) {
        contents[name.lexically_normal()] = source;
        return;
    }
    for (const auto& entry : fs::directory_iterator(source)) {
        add_tree(contents, name / entry.path().filename(), entry);
    }
}

// The C library loads its text converters as it needs them, and they must be of its own version.
void add_converters(Contents& contents, const fs::path& folder) {
    for (const char* name : {"gconv-modules", "gconv-modules.d", "UTF-16.so", "UTF-32.so", "CP1252.so",
                             "ISO8859-1.so", "IBM850.so"}) {
        if (fs::exists(folder / name)) {
            add_tree(contents, fs::path("arbiter/lib/gconv") / name, folder / name);
        }
    }
}

// Gradescope's system may be older than this one, so the loader and the C library are packed too.
void add_program(Contents& contents, const std::string& name) {
    const fs::path program = program_directory() / name;
    contents["arbiter/libexec/" + name] = program;
    contents["arbiter/bin/" + name] = data_directory() / "autograder" / "launcher.sh";
    std::vector<std::string> environment = own_environment();
    environment.emplace_back("LD_TRACE_LOADED_OBJECTS=1");
    for (const std::string& line : split(run_tool({program}, environment).text, '\n')) {
        const auto begin = line.find('/');
        if (begin == std::string::npos) {
            continue;
        }
        const fs::path library = line.substr(begin, line.rfind(" (") - begin);
        const bool is_loader = line.find("=>") == std::string::npos;
        contents[is_loader ? fs::path("arbiter/bin/loader") : "arbiter/lib" / library.filename()] = library;
        if (library.filename().string().starts_with("libc.so")) {
            add_converters(contents, library.parent_path() / "gconv");
        }
    }
    if (!contents.contains("arbiter/bin/loader")) {
        throw std::runtime_error("cannot tell which libraries " + program.string() + " needs");
    }
}

// The files keep their places relative to the config, whose name in the zip is returned.
fs::path add_assignment(Contents& contents, const Config& config) {
    std::vector<fs::path> files = mapped(config.inputs, &fs::path::lexically_normal);
    files.push_back(fs::absolute(config.path).lexically_normal());
    fs::path base = files.back().parent_path();
    const auto is_outside = [&](const fs::path& file) {
        return *file.lexically_relative(base).begin() == "..";
    };
    while (std::ranges::any_of(files, is_outside)) {
        base = base.parent_path();
    }
    for (const fs::path& file : files) {
        add_tree(contents, "assignment" / file.lexically_relative(base), file);
    }
    return "assignment" / files.back().lexically_relative(base);
}

std::string toolchain_list(const Config& config) {
    std::string lines;
    for (const Language& language : config.languages) {
        if (!language.tool.empty() && !language.package.empty() && !language.is_optional) {
            lines += fmt::format("{} {}\n", fs::path(language.tool).filename().string(), language.package);
        }
    }
    return lines + "make make\n";
}

// Python's are the only ones that setup.sh knows how to install.
std::string library_list(const Config& config) {
    std::string lines;
    for (const Library& library : std::ranges::find(config.languages, "python", &Language::name)->libraries) {
        lines += fmt::format("{} {}{}\n", library.name, library.package, library.pin);
    }
    const bool needs_pytest = std::ranges::any_of(config.tasks, [](const Task& task) {
        return task.as<TestsTask>() != nullptr && pytest_arguments(*task.as<TestsTask>());
    });
    return lines + (needs_pytest ? "pytest pytest\n" : "");
}

}  // namespace

void pack_autograder(const Config& config, const AutograderOptions& options) {
    for (const Task& task : config.tasks) {
        if (task.has_program() &&
            std::ranges::any_of(task.suites, [](const Suite& suite) { return suite.starts.empty(); })) {
            throw InputError(
                "Gradescope grades each submission by itself, so it could never give the points of the "
                "tournament of {}; "
                "pack a config without them, and play the tournament on Gradescope's export",
                task.name);
        }
    }
    if (fs::exists(options.zip) &&
        (!fs::is_regular_file(options.zip) || !mentions(read_file(options.zip), "toolchains.txt"))) {
        throw InputError("this would overwrite {}, which Arbiter did not write; give another --out",
                         printable(options.zip.string()));
    }
    const fs::path scripts = data_directory() / "autograder";
    Contents contents = {{"setup.sh", scripts / "setup.sh"},
                         {"run_autograder", scripts / "run_autograder.sh"}};
    add_program(contents, "arbiter");
    add_program(contents, "arbiter-referee");
    add_tree(contents, "arbiter/share/arbiter", data_directory());
    const fs::path config_name = add_assignment(contents, config);

    stream_to_file(fs::absolute(options.zip), [&](std::ostream& out) {
        ZipWriter zip(out);
        for (const auto& [name, source] : contents) {
            const bool executable = source.extension() == ".sh" || (fs::status(source).permissions() &
                                                                    fs::perms::owner_exec) != fs::perms::none;
            zip.add(name, read_file(source), executable);
        }
        zip.add("config.txt", config_name.string() + "\n");
        zip.add("toolchains.txt", toolchain_list(config));
        zip.add("libraries.txt", library_list(config));
        zip.add("seed.txt", fmt::format("{}\n", options.seed));
        zip.add("secret.txt", options.secret + "\n");
        zip.add("seconds.txt", fmt::format("{}\n", options.timeout / std::chrono::seconds(1)));
        zip.finish();
    });
    fs::permissions(options.zip, fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace arbiter
