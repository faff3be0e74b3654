#include "harness/compile/toolchain.hpp"

#include <fmt/core.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/process/child.hpp"
#include "referee/process/ulimits.hpp"

namespace arbiter {
namespace {

// Within this file an InputError says what is wrong with the toolchain.

fs::path require_program(const std::string& name) {
    const auto found = find_program(name);
    if (!found || ::access(found->c_str(), X_OK) != 0) {
        throw InputError(name + " was not found");
    }
    // Links to folders would be missing in a sandbox. The file name is kept, as a tool may depend on it.
    return fs::canonical(fs::absolute(*found).parent_path()) / found->filename();
}

std::string substitute(const std::string& word, const Toolchain& toolchain) {
    return replace_all(replace_all(word, "{tool}", toolchain.status.path), "{bin}", toolchain.bin);
}

Reply query_tool(Command command, const Toolchain& toolchain,
                 const std::vector<std::string>& environment = own_environment()) {
    for (std::string& word : command) {
        word = substitute(word, toolchain);
    }
    command.front() = require_program(command.front());
    return run_tool(command, environment);
}

void set_tool(const fs::path& tool, Toolchain& toolchain) {
    toolchain.status.path = tool;
    toolchain.bin = fs::canonical(tool).parent_path();
}

// The first path printed is the real tool, or its prefix; any others are further prefixes.
std::vector<fs::path> locate(const Language& language, Toolchain& toolchain) {
    const Reply reply = query_tool(language.locate, toolchain);
    std::vector<fs::path> paths;
    for (const std::string& line : split(reply.text, '\n')) {
        const std::string_view text = trim(line);
        if (text.starts_with(language.locate_marker)) {
            const fs::path path = trim(text.substr(language.locate_marker.size()));
            if (std::error_code absent; path.is_absolute() && fs::exists(path, absent)) {
                paths.push_back(path);
            }
        }
    }
    if (!reply.succeeded || paths.empty()) {
        throw InputError("{} does not work: it said {}", toolchain.status.path,
                         excerpt(trim(reply.text), 300));
    }
    if (!fs::is_directory(paths.front())) {
        set_tool(require_program(paths.front()), toolchain);
        paths.erase(paths.begin());
        return paths;
    }
    // Java 8 gives the jre folder inside the JDK.
    const fs::path name = fs::path("bin") / fs::path(language.tool).filename();
    const fs::path prefix = fs::exists(paths.front() / name) ? paths.front() : paths.front().parent_path();
    set_tool(require_program(prefix / name), toolchain);
    return paths;
}

std::string query_version(const Language& language, const Toolchain& toolchain) {
    const Command command = language.version.empty() ? Command{"{tool}", "--version"} : language.version;
    const Reply reply = query_tool(command, toolchain);
    const std::string_view text = trim(reply.text);
    // A tool that a config adds may not support --version.
    return reply.succeeded ? printable(text.substr(0, text.find('\n'))) : "unknown version";
}

std::vector<std::string> expand_glob(const std::string& pattern) {
    glob_t found{};
    ::glob(pattern.c_str(), 0, nullptr, &found);
    std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    return paths;
}

// A prefix may be a home folder, or hold a course's files, so only its standard subfolders are exposed.
void expose_prefix(const fs::path& prefix, std::set<std::string>& exposed) {
    static const std::set<std::string> parts = {"bin",     "lib",  "lib64", "lib32",   "libexec",
                                                "include", "conf", "jre",   "release", "pyvenv.cfg"};
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(prefix, unreadable)) {
        const std::string name = entry.path().filename();
        const bool is_sysroot = name.ends_with("-linux-gnu");
        if ((parts.contains(name) || is_sysroot) && !is_system_path(entry.path()) &&
            entry.exists(unreadable)) {
            exposed.insert(entry.path());
        }
    }
}

// The sandbox also needs every link on the way to the real file.
void expose_program(fs::path path, std::set<std::string>& exposed) {
    constexpr int most_links = 40;
    for (int link = 0; link < most_links; ++link) {
        const fs::path folder = fs::canonical(path.parent_path());
        for (const fs::path& each : {path.parent_path(), folder}) {
            if (is_system_path(each)) {
                continue;
            }
            if (each.filename() == "bin") {
                expose_prefix(each.parent_path(), exposed);
            } else {
                exposed.insert(each / path.filename());
            }
        }
        if (!fs::is_symlink(path)) {
            return;
        }
        path = (folder / fs::read_symlink(path)).lexically_normal();
    }
}

// The environment that a program will see, less the program's own folders.
std::vector<std::string> environment_of(const Language& language, const Toolchain& toolchain) {
    return mapped(language.environment, [&](const auto& setting) {
        return setting.first + "=" + substitute(setting.second, toolchain);
    });
}

Reply query_library(const Language& language, const Toolchain& toolchain, const Library& library) {
    const auto fill = [&](const std::string& word) {
        return replace_all(replace_all(word, "{library}", library.name), "{package}", library.package);
    };
    return query_tool(mapped(language.has_library, fill), toolchain, environment_of(language, toolchain));
}

std::vector<std::string> import_folders(const Language& language, const Toolchain& toolchain) {
    if (language.imports.empty()) {
        return {};
    }
    std::vector<std::string> folders =
        split(query_tool(language.imports, toolchain, environment_of(language, toolchain)).text, '\n');
    std::erase_if(folders, [](const std::string& line) {
        return !line.starts_with('/') || line.find('{') != line.npos;
    });
    return folders;
}

// By the names, sizes and times of the files in them. Installing a package changes the top of a tree, so of a
// large one only the upper levels are read. Python's caches come and go by themselves.
std::string stamp_of(const std::set<std::string>& paths) {
    constexpr std::size_t enough_files = 1000;
    std::set<std::string> stamps;
    for (const std::string& path : paths) {
        std::size_t files = 0;
        for (std::vector<fs::path> level{path}; !level.empty();) {
            std::vector<fs::path> folders;
            files += level.size();
            for (const fs::path& file : std::exchange(level, {})) {
                struct stat facts{};
                if (file.filename() == "__pycache__" || ::stat(file.c_str(), &facts) != 0) {
                    continue;
                }
                if (S_ISDIR(facts.st_mode)) {
                    stamps.insert(folders.emplace_back(file));
                } else {
                    stamps.insert(fmt::format("{} {} {}.{}", file.string(), facts.st_size,
                                              facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec));
                }
            }
            for (const fs::path& folder : files < enough_files ? folders : std::vector<fs::path>()) {
                std::error_code unreadable;
                std::ranges::copy(fs::directory_iterator(folder, unreadable), std::back_inserter(level));
            }
        }
    }
    return sha256(join({stamps.begin(), stamps.end()}, "\n"));
}

void probe_library(const Language& language, const Library& library, Toolchain& toolchain) {
    const Reply reply = query_library(language, toolchain, library);
    const std::string said = printable(last_unindented_line(reply.text));
    toolchain.stamp += last_unindented_line(reply.text);
    // A library that has no version may have printed a greeting.
    const std::string version = is_digits(said.substr(0, 1)) ? said : "";
    if (reply.succeeded && meets_pin(version, library.pin)) {
        toolchain.libraries.emplace_back(trim(library.name + " " + version));
    } else if (toolchain.lacking.empty()) {
        const std::string problem =
            !reply.succeeded ? fmt::format("cannot import {}: {}", library.name, said)
                             : fmt::format("has {} {}, but the config asks for {}", library.name,
                                           version.empty() ? "of no known version" : version, library.pin);
        toolchain.lacking =
            fmt::format("{}: {} {}; install {}{} for all users, or in a virtual environment", library.place,
                        toolchain.status.path, problem, library.package, library.pin);
    }
}

// "3.11.2", of "Python 3.11.2".
std::string number_in(const std::string& version) {
    const std::string rest = version.substr(std::min(version.find_first_of("0123456789"), version.size()));
    return rest.empty() ? "of unknown version" : rest.substr(0, rest.find(' '));
}

void probe(const Language& language, Toolchain& toolchain) {
    std::set<std::string> exposed;
    if (!language.tool.empty()) {
        set_tool(require_program(language.tool), toolchain);
        if (!language.locate.empty()) {
            for (const fs::path& prefix : locate(language, toolchain)) {
                expose_prefix(fs::canonical(prefix), exposed);
            }
        }
        expose_program(toolchain.status.path, exposed);
        toolchain.status.version = query_version(language, toolchain);
    }
    std::vector<Command> commands = language.build;
    commands.push_back(language.run);
    for (const Command& command : commands) {
        if (!command.front().starts_with("{program}") && !command.front().starts_with("{scratch}")) {
            const fs::path program = require_program(substitute(command.front(), toolchain));
            toolchain.programs[command.front()] = program;
            expose_program(program, exposed);
        }
    }
    toolchain.installation.assign(exposed.begin(), exposed.end());
    for (const std::string& pattern : language.readable) {
        const fs::path filled = fs::path(substitute(pattern, toolchain)).lexically_normal();
        std::ranges::copy(expand_glob(filled), std::back_inserter(toolchain.settings));
    }
    std::set<std::string> stamped(toolchain.settings.begin(), toolchain.settings.end());
    for (const std::string& folder : import_folders(language, toolchain)) {
        stamped.insert(folder);
        std::error_code absent;
        for (const fs::path& entry : fs::directory_iterator(folder, absent)) {
            if (const std::vector<std::string> parts = split(entry.stem().string(), '-');
                parts.size() > 1 && entry.string().ends_with("-info")) {
                toolchain.installed.emplace(lower_case(parts[0]), parts[1]);
            }
        }
    }
    stamped.insert(toolchain.status.path);
    for (const auto& [word, program] : toolchain.programs) {
        stamped.insert(program);
    }
    toolchain.stamp = stamp_of(stamped);
    for (const Library& library : language.libraries) {
        probe_library(language, library, toolchain);
    }
    toolchain.links_statically =
        !language.static_libraries.empty() &&
        std::ranges::all_of(language.static_libraries, [&](const std::string& library) {
            return query_tool({"{tool}", "-print-file-name=" + library}, toolchain).text.starts_with('/');
        });
}

}  // namespace

bool is_system_path(const fs::path& path) {
    std::string text = path.string() + "/";
    if (text.starts_with("/etc/alternatives/")) {
        return true;
    }
    const std::size_t prefix = text.starts_with("/usr/local/") ? 10 : text.starts_with("/usr/") ? 4 : 0;
    text.erase(0, prefix);
    const std::string part = text.substr(0, text.find('/', 1));
    const std::array parts = {"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libexec"};
    return std::ranges::count(parts, part) > 0 || (prefix > 0 && (part == "/include" || part == "/share")) ||
           (prefix == 4 && part == "/games");
}

Toolchain probe_toolchain(const Language& language) {
    Toolchain toolchain{.status = {.language = language.name}};
    try {
        probe(language, toolchain);
        return toolchain;
    } catch (const std::runtime_error& error) {
        toolchain.status.problem = error.what();
    }
    const std::string install =
        language.package.empty()
            ? "install it"
            : fmt::format("install the package {0} (apt-get install {0})", language.package);
    toolchain.status.remedy =
        ulimit_remedy(toolchain.status.problem)
            .value_or(fmt::format("{}, or give its path as \"tool\" under \"languages: {}:\" in the config",
                                  install, language.name));
    return toolchain;
}

std::vector<std::string> require_libraries(const std::vector<Language>& languages) {
    std::vector<std::string> lines;
    for (const Language& language : languages) {
        const Toolchain toolchain = language.libraries.empty() ? Toolchain() : probe_toolchain(language);
        if (!toolchain.status.problem.empty()) {
            throw InputError("{}: {}; {}", language.libraries.front().place, toolchain.status.problem,
                             toolchain.status.remedy);
        }
        if (!toolchain.lacking.empty()) {
            throw InputError(toolchain.lacking);
        }
        if (!toolchain.libraries.empty()) {
            lines.push_back(fmt::format("{} {}: {}", language.name, number_in(toolchain.status.version),
                                        join(toolchain.libraries, ", ")));
        }
    }
    return lines;
}

std::vector<ToolchainStatus> survey_toolchains(const std::vector<Language>& languages) {
    std::vector<ToolchainStatus> survey;
    for (const Language& language : languages) {
        if (!language.tool.empty()) {
            survey.push_back(probe_toolchain(language).status);
        }
    }
    return survey;
}

}  // namespace arbiter
