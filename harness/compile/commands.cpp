#include <algorithm>

#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/recipe.hpp"

namespace arbiter {
namespace {

Command expand(const Command& pattern, const Recipe& recipe, const Toolchain& toolchain) {
    const std::map<std::string, std::vector<std::string>> values = {
        {"{tool}", {toolchain.status.path}},
        {"{bin}", {toolchain.bin}},
        {"{main}", {recipe.main}},
        {"{entry}", {recipe.entry}},
        {"{output}", {kit_folder + "/player"}},
        {"{sources}", recipe.compiled},
        {"{folders}", recipe.folders},
        {"{static}", toolchain.links_statically ? Command{"-static"} : Command{}},
    };
    Command command = pattern;
    if (const auto program = toolchain.programs.find(command.front()); program != toolchain.programs.end()) {
        command.front() = program->second;
    }
    for (const auto& [placeholder, replacements] : values) {
        Command words;
        for (const std::string& word : command) {
            if (word.find(placeholder) == std::string::npos) {
                words.push_back(word);
                continue;
            }
            for (const std::string& replacement : replacements) {
                words.push_back(replace_all(word, placeholder, replacement));
            }
        }
        command = std::move(words);
    }
    return command;
}

Runtime make_runtime(const Language& language, const Toolchain& toolchain, bool runs_the_tool) {
    Runtime runtime{.readable = toolchain.installation};
    // A compiled program needs none of the compiler's settings, and each readable path slows every start.
    if (runs_the_tool) {
        runtime.readable.insert(runtime.readable.end(), toolchain.settings.begin(), toolchain.settings.end());
    }
    if (runs_the_tool && !toolchain.bin.empty()) {
        // Without /proc, this is how the loader finds the libraries beside the tool.
        runtime.environment["LD_ORIGIN_PATH"] = toolchain.bin;
        runtime.environment["PATH"] = toolchain.bin + ":" + std::string(system_search_path);
    }
    for (const auto& [name, value] : language.environment) {
        runtime.environment[name] = replace_all(value, "{bin}", toolchain.bin);
    }
    return runtime;
}

Command run_command(const Recipe& recipe, const Toolchain& toolchain) {
    Command command = expand(recipe.run.value_or(recipe.language->run), recipe, toolchain);
    command.insert(command.begin() + 1, recipe.run_options.begin(), recipe.run_options.end());
    command.insert(command.end(), recipe.arguments.begin(), recipe.arguments.end());
    return command;
}

// The check is stopped well within the build's limits, since exceeding them would fail the build.
Command check_command(const Recipe& recipe, const Toolchain& toolchain, const Limits& limits) {
    using namespace std::chrono_literals;
    const std::int64_t seconds = limits.time.value_or(30s) / 1s;
    const Bytes heap = std::min(256 * mebibyte, limits.memory / 2);
    Command command = {"/bin/sh", check_script, std::to_string(std::max<std::int64_t>(seconds / 6, 1)),
                       std::to_string(std::max<std::int64_t>(seconds * 5 / 6, 1))};
    for (const std::string& word : run_command(recipe, toolchain)) {
        command.push_back(replace_all(replace_all(word, "{program}", "{scratch}"), "{memory_mib}",
                                      std::to_string(heap / mebibyte)));
    }
    command.insert(command.end(), {"--check", findings_file});
    return command;
}

// Python must come to our sitecustomize, and to nothing of the student's before it.
std::optional<std::map<std::string, std::string>> warm_environment(const Program& program) {
    const auto path = program.runtime.environment.find("PYTHONPATH");
    const auto isolates = [](const std::string& word) {
        return word.starts_with('-') && mentions(word, "E|I|S");
    };
    if (path == program.runtime.environment.end() || std::ranges::any_of(program.command, isolates)) {
        return std::nullopt;
    }
    std::vector<std::string> folders = split(path->second, ':');
    std::erase_if(folders, [](const std::string& folder) { return !folder.starts_with('/'); });
    folders.insert(folders.begin(), "{program}/" + warm_folder);
    return {{{"PYTHONPATH", join(folders, ":")}, {"ARBITER_PATH", path->second}}};
}

}  // namespace

BuildJob make_build_job(const Recipe& recipe, const Toolchain& toolchain, const Limits& limits) {
    BuildJob job{.runtime = make_runtime(*recipe.language, toolchain, true), .limits = limits};
    std::erase_if(job.runtime.environment, [](const auto& variable) {
        return variable.second.find("{program}") != std::string::npos;
    });
    for (const Command& pattern : recipe.commands.value_or(recipe.language->build)) {
        job.commands.push_back(expand(pattern, recipe, toolchain));
    }
    if (!job.commands.empty()) {
        Command& first = job.commands.front();
        first.insert(first.begin(), recipe.wrapper.begin(), recipe.wrapper.end());
        first.insert(first.end(), recipe.flags.begin(), recipe.flags.end());
    }
    if (recipe.texts.contains(notebook_script)) {
        job.commands.insert(job.commands.begin(), {toolchain.status.path, "-I", notebook_script});
    }
    if (recipe.is_checked) {
        job.commands.push_back(check_command(recipe, toolchain, limits));
    }
    return job;
}

Program make_program(const Recipe& recipe, const Toolchain& toolchain) {
    const Language& language = *recipe.language;
    const bool runs_the_tool = language.tool.empty() || toolchain.programs.contains(language.run.front());
    const auto flushes = [](const auto& file) {
        const auto& [name, text] = file;
        const auto has = [&](const char* words) { return text.find(words) != std::string::npos; };
        // No flush would help one that reads all its input first.
        return !name.starts_with(kit_folder) &&
               (std::ranges::any_of(std::array{"flush(", "flush=", "flush;", "endl", "setbuf(", "setvbuf(",
                                               "stdin.read()", "stdin.readlines()"},
                                    has) ||
                (has("System.out.print") && !has("Writer")) ||
                (name.ends_with(".py") && has("input(") && !has("stdin")));
    };
    Program program{.command = run_command(recipe, toolchain),
                    .data_files = recipe.data_files,
                    .runtime = make_runtime(language, toolchain, runs_the_tool),
                    .channel = recipe.interface->channel,
                    .startup = language.startup + recipe.startup,
                    .time_factor = language.time_factor,
                    .memory_allowance = language.memory_allowance,
                    .flush_hint = language.flush_hint,
                    .out_of_memory = language.out_of_memory,
                    .flushes = std::ranges::any_of(recipe.texts, flushes),
                    .has_adapter = recipe.is_checked || recipe.tell || recipe.setup || recipe.driver,
                    .has_driver = recipe.driver.has_value(),
                    .tell = recipe.tell,
                    .setup = recipe.setup};
    if (recipe.can_be_warm) {
        program.warm = warm_environment(program);
    }
    if (const auto& driver = recipe.driver) {
        program.command.insert(program.command.begin(), driver->command.begin(), driver->command.end());
        std::ranges::copy_if(
            driver->runtime.readable, std::back_inserter(program.runtime.readable),
            [&](const std::string& path) { return std::ranges::count(program.runtime.readable, path) == 0; });
        program.runtime.environment.insert(driver->runtime.environment.begin(),
                                           driver->runtime.environment.end());
        program.startup += driver->startup;
        program.memory_allowance += driver->memory_allowance;
    }
    return program;
}

}  // namespace arbiter
